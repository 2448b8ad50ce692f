"""The facts of a whole transcript: exactly from a listing, and otherwise by the rules."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import NEVER, Knowledge, Listing
from engine.problems.zamboni.inference import Reader
from engine.problems.zamboni.ring import Ring
from engine.problems.zamboni.stretches import proved_chain
from engine.transcript import Transcript

# Effort is counted, not timed, so that a transcript proves the same on every machine.
THOROUGH_EFFORT = 12_000_000  # past it, only the cheapest rules run
MAX_EFFORT = 25_000_000  # past it, none do
EFFORT_PER_QUERY = 40
MAX_REMEMBERED = 25_000  # colourings, to notice a repeat

REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass(frozen=True)
class ZamboniFacts:
    """The step from which each fact holds, or NEVER. Molecules count from 0."""

    links: Ints  # a row per pair of proved neighbours
    link_from: Ints  # for each of those rows, in rising order
    end_from: Ints  # for each molecule: it is an end
    inner_from: Ints  # it is not
    apart_from: Ints | None  # for each two different molecules: they are not neighbours. None at very large N


def deduce(transcript: Transcript, listing: Listing | None) -> Knowledge[ZamboniFacts]:
    if listing is None:
        return _deduce_by_rules(transcript)
    knowledge = Knowledge[ZamboniFacts].nothing(len(transcript))
    knowledge.bits = np.log2(np.maximum(listing.counts(len(transcript)), 1))
    knowledge.facts = _shared_facts(transcript.n, listing)
    return knowledge


def _deduce_by_rules(transcript: Transcript) -> Knowledge[ZamboniFacts]:
    n = transcript.n
    knowledge, ring = Knowledge[ZamboniFacts].nothing(len(transcript)), Ring(n)
    reader = Reader(ring)
    knowledge.bits[0] = ring.bits_left(None)
    molecules = (1 << n) - 1
    seen = {0}
    for step, reply in enumerate(transcript.replies, 1):
        if ring.complete:
            knowledge.wasted[step:] = True
            break
        effort = (ring.effort + EFFORT_PER_QUERY * step) * (1 + n / 2500)  # longer bitsets are slower
        if effort > MAX_EFFORT:
            break
        coloured = int.from_bytes(transcript.packed(step - 1, step).translate(REVERSED_BITS), "little")
        coloured = min(coloured, molecules ^ coloured)  # swapping the colours changes nothing
        certain = reader.read(step, coloured, int(reply), thorough=effort < THOROUGH_EFFORT)
        knowledge.wasted[step] = certain or coloured in seen
        if len(seen) < MAX_REMEMBERED:
            seen.add(coloured)
        knowledge.bits[step] = ring.bits_left(reader.focus)
    knowledge.bits = np.fmin.accumulate(knowledge.bits)
    link_from = np.array(ring.link_from, np.int32)
    knowledge.facts = ZamboniFacts(
        ring.links[: len(link_from)], link_from, ring.end_from, ring.inner_from, ring.apart_from
    )
    if not ring.complete and (proof := proved_chain(transcript)):
        step, chain = proof
        knowledge.bits[step:], knowledge.wasted[step + 1 :] = 0, True
        knowledge.facts = _completed(knowledge.facts, step, chain)
    return knowledge


def _completed(facts: ZamboniFacts, step: int, chain: Ints) -> ZamboniFacts:
    """With all that is true of the chain holding from this step at the latest."""
    place = np.argsort(chain)
    link_from = np.full(len(chain) - 1, step, np.int32)
    link_from[place[facts.links].min(axis=1)] = np.minimum(facts.link_from, step)
    rising = np.argsort(link_from, kind="stable")
    links = np.sort(np.column_stack([chain[:-1], chain[1:]]), axis=1)
    is_end = (place == 0) | (place == len(chain) - 1)
    apart_from = None
    if facts.apart_from is not None:
        apart_from = np.where(abs(place - place[:, None]) > 1, np.minimum(facts.apart_from, step), NEVER)
    end_from = np.where(is_end, np.minimum(facts.end_from, step), NEVER)
    inner_from = np.where(is_end, NEVER, np.minimum(facts.inner_from, step))
    return ZamboniFacts(links[rising], link_from[rising], end_from, inner_from, apart_from)


def _shared_facts(n: int, listing: Listing) -> ZamboniFacts:
    places = np.argsort(listing.secrets, axis=1).T  # for each molecule, its place in each path
    is_end = (places == 0) | (places == n - 1)
    apart_from = np.full((n, n), NEVER, np.int32)
    proved = []
    for first, second in combinations(range(n), 2):
        adjacent = np.abs(places[first] - places[second]) == 1
        apart_from[first, second] = apart_from[second, first] = listing.holds_from(~adjacent)
        if (step := listing.holds_from(adjacent)) != NEVER:
            proved.append((step, first, second))
    links = np.array(sorted(proved), np.int32).reshape(-1, 3)
    end_from = np.array([listing.holds_from(paths) for paths in is_end], np.int32)
    inner_from = np.array([listing.holds_from(~paths) for paths in is_end], np.int32)
    return ZamboniFacts(links[:, 1:], links[:, 0], end_from, inner_from, apart_from)
