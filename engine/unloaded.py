"""A stand-in for a problem whose file has not been loaded, so that its saved run can still be read."""

from typing import Any, NoReturn

from engine.errors import QueryscopeError
from engine.problem import Problem


class UnloadedProblem(Problem):
    """The rules of this problem are not loaded, so the run is shown as it was saved and is not judged again."""

    query_marker = ""  # a query is kept as its whole line

    def __init__(self, name: str, file: str, n: int) -> None:
        self.name = self.title = name
        self.source = file
        self.min_n = self.max_n = n
        self.solvers = {}

    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise QueryscopeError(f"the problem {self.name} is not loaded")

    query_limit = random_secret = read_query = reply = _refuse

    def unpack(self, n: int, packed: bytes) -> str:
        return packed.decode()

    def __reduce__(self) -> Any:
        return UnloadedProblem, (self.name, self.source, self.min_n)
