"""Groups of molecules, and how many links of the ring lie inside each and between any two."""

import numpy as np

from engine.arrays import Ints


class GroupGraph:
    def __init__(self, molecules: Ints) -> None:
        self.n = len(molecules)
        self.members = [molecules]
        self.inside = [self.n]
        self.between: list[dict[int, int]] = [{}]  # for each group, its neighbours and the links to each

    def first_half(self, group: int) -> Ints:
        return self.members[group][: len(self.members[group]) // 2]

    def must_weigh(self, group: int) -> list[int]:
        """The neighbours whose share `halve` needs. Every molecule has two links, which gives one count free."""
        neighbours = sorted(self.between[group], key=self.between[group].__getitem__)
        return neighbours if self.inside[group] else neighbours[:-1]

    def halve(self, group: int, inside_first: int, shares: dict[int, int]) -> None:
        """The first half keeps the group's number. `shares` has its links to those in `must_weigh`."""
        first, second = self.first_half(group), len(self.members)
        unexplained = 2 * (len(first) - inside_first) - sum(shares.values())
        across = unexplained if self.inside[group] else 0
        self.members.append(self.members[group][len(first) :])
        self.members[group] = first
        self.inside.append(self.inside[group] - inside_first - across)
        self.inside[group] = inside_first
        self.between.append({})
        for neighbour, count in list(self.between[group].items()):
            share = shares.get(neighbour, unexplained)
            self._join(group, neighbour, share)
            self._join(second, neighbour, count - share)
        self._join(group, second, across)

    def _join(self, one: int, other: int, count: int) -> None:
        for here, there in (one, other), (other, one):
            if count:
                self.between[here][there] = count
            else:
                self.between[here].pop(there, None)

    def numbers(self) -> Ints:
        """The group of each molecule."""
        numbers = np.empty(self.n, np.intp)
        sizes = list(map(len, self.members))
        numbers[np.concatenate(self.members)] = np.repeat(np.arange(len(sizes)), sizes)
        return numbers

    def table(self) -> Ints:
        """A row (group, group, links) for each two neighbours, and for each group with itself."""
        rows = [(group, group, count) for group, count in enumerate(self.inside)]
        for one, neighbours in enumerate(self.between):
            rows += [(one, other, count) for other, count in neighbours.items() if one < other]
        return np.array(rows)

    def molecule_links(self) -> Ints:
        """The links between two groups of one molecule each."""
        alone = np.array([members[0] if len(members) == 1 else -1 for members in self.members])
        table = self.table()
        links: Ints = alone[table[table[:, 2] > 0, :2]]
        return links[(links >= 0).all(axis=1)]
