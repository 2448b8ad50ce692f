import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gui.boards.fragments import lay_out


def joined(order, joints):
    return {frozenset(pair) for *pair, joint in zip(order, order[1:], joints, strict=False) if joint}


@given(st.integers(2, 9).flatmap(lambda n: st.permutations(range(n))), st.data())
def test_parts_of_a_chain_keep_every_link_and_their_ends_outermost(chain, data):
    links = data.draw(
        st.lists(st.sampled_from([chain[i : i + 2] for i in range(len(chain) - 1)]), unique_by=tuple)
    )
    ends = data.draw(st.lists(st.sampled_from([chain[0], chain[-1]]), unique=True))
    order, joints = lay_out(len(chain), np.array(links, int), ends)
    assert sorted(order) == sorted(chain)
    assert joined(order, joints) == set(map(frozenset, links))
    assert [order[0], order[-1]][: len(ends)] == ends


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5))))
def test_any_belief_places_each_item_once_and_invents_no_link(links):
    order, joints = lay_out(6, np.array(links, int))
    assert sorted(order) == list(range(6))
    assert joined(order, joints) <= set(map(frozenset, links))
