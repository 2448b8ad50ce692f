"""The rows of the Zamboni board, and its table of neighbours."""

from functools import cache

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import NEVER
from engine.problems.zamboni.deduction import ZamboniFacts
from engine.wording import counted, listed
from gui.boards.content import Content, Joint
from gui.boards.fragments import lay_out
from gui.boards.matrix import Table
from gui.boards.paints import Paints, by_group, shades
from gui.boards.rows import belief_note
from gui.boards.scene import Scene
from gui.kit.theme import colours


def molecules(title: str, order: Ints, colouring: Ints) -> Content:
    ordered = colouring[order]
    return Content(
        title,
        shades(ordered, colours().accent),
        lambda index: [str(order[index] + 1)],
        (len(str(len(order))),),
        lambda index: f"molecule {order[index] + 1}, colour {ordered[index]}",
        numbered=False,
        rounded=ordered == 1,
        joints=np.zeros(0, int),
        items=order,
    )


def chain_row(scene: Scene[ZamboniFacts], colouring: Ints) -> Content:
    if scene.secret is None:
        content = molecules("Secret chain", np.arange(scene.n), np.zeros(scene.n, int))
        content.lines, content.tip, content.note = (
            lambda _: ["?"],
            lambda index: f"place {index + 1}",
            "face down",
        )
        content.joints = np.full(scene.n - 1, Joint.LINK)
        return content
    order = np.array(scene.secret) - 1
    content = molecules("Secret chain", order, colouring)
    content.joints = np.where(np.diff(colouring[order]) != 0, Joint.TICK, Joint.LINK)
    content.note = "in hidden order; the reply counts the colour changes"
    return content


def wrong_chain(scene: Scene[ZamboniFacts]) -> Content | None:
    """The answer given, crossed at each link that the secret lacks. None unless it names every molecule once."""
    assert scene.answer and scene.secret
    if len(scene.answer) != scene.n or set(scene.answer) != set(scene.secret):
        return None
    order = np.array(scene.answer, int) - 1
    is_wrong = np.abs(np.diff(np.argsort(scene.secret)[order])) != 1
    content = molecules("The answer given", order, np.zeros(scene.n, int))
    content.joints = np.where(is_wrong, Joint.WRONG, Joint.LINK)
    wrong = np.flatnonzero(is_wrong).tolist()
    content.marks = {index + side: colours().bad for index in wrong for side in (0, 1)}
    pairs = [f"{order[index] + 1}–{order[index + 1] + 1}" for index in wrong]
    content.note = f"{counted(len(pairs), 'link')} that the secret lacks: {listed(pairs)}"
    content.tip = lambda index: f"molecule {order[index] + 1}"
    return content


def proved_order(scene: Scene[ZamboniFacts]) -> Ints:
    facts, step = scene.facts, scene.known_step
    if facts is None:
        return np.arange(scene.n)
    return lay_out(
        scene.n,
        facts.links[facts.link_from <= step],
        np.flatnonzero(facts.end_from <= step).tolist(),
    )[0]


def _laid_out(scene: Scene[ZamboniFacts], links: Ints, order: Ints) -> tuple[Ints, Ints, Ints]:
    """In a given order: it, the joints that some links make in it, and which molecules they touch."""
    place_of = np.empty(scene.n, int)
    place_of[order] = np.arange(scene.n)
    places = place_of[links]
    joints, linked = np.full(scene.n - 1, Joint.NONE), np.zeros(scene.n, int)
    joints[places[np.abs(places[:, 1] - places[:, 0]) == 1].min(axis=1)] = Joint.LINK
    linked[places] = 1
    return order, joints, linked


def proved_row(scene: Scene[ZamboniFacts], chain: Ints | None) -> Content:
    """In the order of `chain`, or without one fragment by fragment."""
    facts, step = scene.facts, scene.known_step
    links = np.zeros((0, 2), int) if facts is None else facts.links[facts.link_from <= step]
    order, joints, linked = _laid_out(scene, links, proved_order(scene) if chain is None else chain)
    content = molecules("Known so far", order, np.zeros(scene.n, int))
    content.joints = joints
    if facts is None:
        content.note = "working it out…"
        return content
    is_end = facts.end_from[order] <= step
    content.paints = shades(np.maximum(0.9 * linked, 0.45 * is_end), colours().proved)
    content.marks = dict.fromkeys(np.flatnonzero(is_end).tolist(), colours().ink)
    content.note = scene.known_note(
        f"{joints.sum():,} of {scene.n - 1:,} links; ends ringed; ◆ this step's gain"
    )
    gained = [*facts.links[scene.gained(facts.link_from)].ravel(), *scene.gained(facts.end_from)]
    content.gained = content.cell_of()[np.unique(np.array(gained, int))].tolist() if gained else []
    content.tip = lambda index: _about(scene, int(order[index]))
    return content


def _about(scene: Scene[ZamboniFacts], molecule: int) -> str:
    facts, step = scene.facts, scene.known_step
    assert facts is not None
    links = facts.links[(facts.link_from <= step) & (facts.links == molecule).any(axis=1)]
    lines = [f"molecule {molecule + 1}"]
    if min(facts.end_from[molecule], facts.inner_from[molecule]) <= step:
        lines.append("an end" if facts.end_from[molecule] <= step else "not an end")
    if len(links):
        lines.append(f"next to {listed((links[links != molecule] + 1).tolist())}")
    if facts.apart_from is not None:
        possible = [
            other + 1 for other in np.flatnonzero(facts.apart_from[molecule] > step) if other != molecule
        ]
        lines.append(f"{counted(len(possible), 'possible neighbour')}: {listed(possible, 10)}")
    return "\n".join(lines)


def neighbours(scene: Scene[ZamboniFacts]) -> Table:
    facts, step, theme = scene.facts, scene.known_step, colours()
    links = np.zeros((0, 2), int) if facts is None else facts.links[facts.link_from <= step]
    new_step = -1 if scene.query is None else scene.step

    def apart_from(rows: Ints, columns: Ints) -> Ints:
        if facts is None or facts.apart_from is None:
            return np.full((len(rows), len(columns)), NEVER)
        return np.asarray(facts.apart_from[np.ix_(rows, columns)])

    def paints(rows: Ints, columns: Ints) -> Paints:
        since = apart_from(rows, columns)
        tones = np.array([shades(0, theme.muted), shades(0.45, theme.muted), shades(0.7, theme.query)])
        painted: Paints = tones[(since <= step) * (1 + (since == new_step))]
        np.fill_diagonal(painted, 0)
        a, b = np.searchsorted(rows, links.T)  # a link matters too much to be lost between the sampled rows
        painted[a, b] = painted[b, a] = shades(1, theme.proved)
        return painted

    @cache
    def pairs() -> set[tuple[int, int]]:
        return {pair for a, b in links.tolist() for pair in ((a, b), (b, a))}

    def sign(a: int, b: int) -> str:
        apart = apart_from(np.array([a]), np.array([b]))[0, 0] <= step
        return "" if a == b else "●" if (a, b) in pairs() else "×" if apart else ""

    def tip(a: int, b: int) -> str:
        state = {"●": "are neighbours", "×": "are not neighbours", "": "may be neighbours"}[sign(a, b)]
        return "" if a == b else f"{a + 1} and {b + 1} {state}"

    return Table("Neighbours", "● yes  × no", (scene.n, scene.n), paints, sign, 1, tip)


def believed_row(scene: Scene[ZamboniFacts], chain: Ints | None) -> Content | None:
    belief = scene.belief
    if belief is None:
        return None
    links, groups = np.asarray(belief.links, int).reshape(-1, 2) - 1, np.asarray(belief.groups, int)
    links = links[((links >= 0) & (links < scene.n)).all(axis=1)]
    grouped = len(groups) == scene.n
    first = [int(links[0, 0])] if len(links) and np.count_nonzero(links == links[0, 0]) == 1 else []
    own_order = lay_out(scene.n, links, first)[0]
    if grouped:  # the fragments, and then the others group by group
        places = np.where(np.isin(own_order, links), -2, groups[own_order])
        own_order = own_order[np.argsort(places, kind="stable")]
    order, joints, linked = _laid_out(scene, links, own_order if chain is None else chain)
    content = molecules("The solver's belief", order, np.zeros(scene.n, int))
    content.note, content.joints = belief_note(scene), joints
    content.paints = shades(0.6 * linked, colours().belief)
    content.tip = lambda index: f"molecule {order[index] + 1}"
    if grouped:
        content.paints = np.where(linked, content.paints, by_group(groups[order]))
        _name_groups(content, order + 1, groups[order] + 1)
    return content


def _name_groups(content: Content, labels: Ints, groups: Ints) -> None:
    """A solver's reasons and tables speak of its groups by number. Group 0 is none."""
    content.lines = lambda index: [str(labels[index]), f"g{groups[index]}" * int(groups[index] > 0)]
    content.letters += (content.letters[0] + 1,)
    content.tip = lambda index: (
        f"molecule {labels[index]}" + f", group {groups[index]}" * int(groups[index] > 0)
    )
