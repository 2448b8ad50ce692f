"""What the equations of `message-passing` tell one unknown count, at first and once the others have settled."""

import numpy as np

from engine import Table
from engine.arrays import Floats, Ints
from engine.wording import listed
from solvers.zamboni.messages import REPLY_VARIANCE, Decoder
from solvers.zamboni.shortlist import Shortlist
from solvers.zamboni.survey import Survey
from solvers.zamboni.unknowns import Unknowns

MESSAGES = "Messages to one count"
HEARD, SHOWN = 16, 3  # of the shallowest equations that can see the count, the clearest are shown


def messages_to_one_count(survey: Survey, decoder: Decoder, shortlist: Shortlist) -> Table | None:
    """The count is the first that joins a half to another group."""
    unknowns, pairs = decoder.unknowns, decoder.unknowns.table.pairs
    leans = np.flatnonzero((unknowns.which < 2) & (pairs[0] != pairs[1])[unknowns.entry])
    if not len(leans):
        return None
    lean = int(leans[0])
    queries = survey.deeper_than(int(unknowns.split[lean]))[:HEARD]
    if not len(queries):
        return None
    slopes, totals, noise = survey.equations(unknowns, queries)
    links = int(unknowns.table.counts[unknowns.entry[lean]])
    telling = np.flatnonzero(np.abs(slopes[:, lean]) > 0.1)
    if not len(telling):
        return None

    settled = np.array(decoder.latest)
    settled[:, : len(shortlist.agreed)] = shortlist.estimate()
    columns = []
    for mean, variance in unknowns.estimate(np.zeros((2, len(unknowns)), np.float32)), settled:
        told, doubts = _told(slopes[telling], totals[telling], noise[telling], lean, mean, variance)
        guesses = zip([*told, mean[lean]], [*doubts, np.sqrt(variance[lean])], strict=True)
        columns.append([f"{(links + each) / 2:z.1f} ± {doubt / 2:.1f}" for each, doubt in guesses])
    names = [*(f"equation {query + 1:,}" for query in queries[telling]), f"the count, of 0 to {links}"]
    kept = [*np.sort(np.argsort(doubts)[:SHOWN]), -1]
    caption = (
        f"How many links join {_ends(unknowns, lean)}? An equation subtracts the estimates of its other "
        "counts, and sends what is left. The count's new estimate goes back to all of them."
    )
    rows = [[names[row], columns[0][row], columns[1][row]] for row in kept]
    return Table(MESSAGES, rows, ["estimate by", "at first", "once settled"], [len(rows) - 1], caption)


def _told(
    slopes: Floats, totals: Floats, noise: Floats, lean: int, mean: Floats, variance: Floats
) -> tuple[Floats, Floats]:
    """Each equation solved for this lean, and the standard deviation of that."""
    others, width = np.where(np.arange(slopes.shape[1]) == lean, 0, slopes), slopes.shape[1]
    spread = others**2 @ variance[:width] + noise + REPLY_VARIANCE
    return (totals - others @ mean[:width]) / slopes[:, lean], np.sqrt(spread) / np.abs(slopes[:, lean])


def _ends(unknowns: Unknowns, lean: int) -> str:
    halving, table, which = unknowns.halving, unknowns.table, unknowns.which[lean]
    split, other = unknowns.split[lean], table.pairs[1 - which, unknowns.entry[lean]]
    half = halving.row[halving.start[split] : halving.middle[split]]
    return f"{_named(half)} to {_named(halving.row[halving.group_at(table.splits) == other])}"


def _named(molecules: Ints) -> str:
    return "{" + listed(np.sort(molecules + 1).tolist(), most=4) + "}"
