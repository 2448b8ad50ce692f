"""All-different reasoning: find k positions that have only k candidates between them (a Hall set).

Each position is lent a candidate of its own. From a position, follow its candidates to the positions that
they are lent to, then theirs, and so on. If that never reaches a spare value, the positions met need
every value met, and no other position can hold one.
"""

from collections.abc import Collection

from engine.problems.and_password.value_sets import ValueSet, members


class Matching:
    def __init__(self, candidates: list[ValueSet], values: ValueSet) -> None:
        self._candidates = candidates  # shared with the caller, who narrows them
        self._spare = values
        self._lent: dict[int, int] = {}  # position -> value
        self.borrower: dict[int, int] = {}  # value -> position
        self.work = 0  # positions visited so far

    def hall_sets(self, narrowed: Collection[int]) -> list[ValueSet]:
        """The values of each Hall set found. A new one holds a narrowed position, so the search starts there."""
        self._repair(narrowed)
        loose = self._spare  # values from which a spare one can be reached
        reach: dict[int, ValueSet] = {}
        for position in narrowed:
            if self._candidates[position].bit_count() > 1:
                values = self._explore(position, loose, reach)
                if values & loose:
                    loose |= 1 << self._lent[position]
                else:
                    reach[position] = values
        return list(dict.fromkeys(reach.values()))

    def _explore(self, start: int, loose: ValueSet, reach: dict[int, ValueSet]) -> ValueSet:
        """The values met from a position, stopping early at a loose one."""
        met = self._candidates[start]
        followed = 1 << self._lent[start]
        while not met & loose and (ahead := met ^ followed):
            for value in members(ahead):
                self.work += 1
                position = self.borrower[value]
                if position in reach:
                    met |= reach[position]
                    followed |= reach[position]
                    break
                met |= self._candidates[position]
                followed |= 1 << value
                if met & loose:
                    break
        return met

    def _repair(self, narrowed: Collection[int]) -> None:
        for position in narrowed:
            value = self._lent.get(position)
            if value is not None and not self._candidates[position] >> value & 1:
                del self._lent[position], self.borrower[value]
                self._spare |= 1 << value
        for position in narrowed:
            if position not in self._lent:
                self._lend(position)

    def _lend(self, start: int) -> None:
        """Finds the position a value, by the shortest chain of others that each move on to another."""
        wanted_by: dict[int, int] = {}
        queue, met = [start], 0
        for position in queue:
            if spare := self._candidates[position] & self._spare:
                break
            for value in members(self._candidates[position] & ~met):
                wanted_by[value] = position
                queue.append(self.borrower[value])
            met |= self._candidates[position]
        else:
            raise ValueError("the replies fit no permutation")
        self.work += len(queue)
        value = spare.bit_length() - 1
        self._spare ^= 1 << value
        while position != start:
            self.borrower[value] = position
            self._lent[position], value = value, self._lent[position]
            position = wanted_by[value]
        self._lent[start], self.borrower[value] = value, start
