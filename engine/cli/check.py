import io
from contextlib import redirect_stdout

import typer

from engine.checks import checks
from engine.cli import options
from engine.cli.output import progress_bar, remark, say
from engine.errors import QueryscopeError
from engine.registry import find_problem
from engine.wording import clipped, counted


class _Tally(io.StringIO):
    """Keeps only the start of what is printed, since thousands of calls may each print a line."""

    lines = 0

    def write(self, text: str) -> int:
        self.lines += text.count("\n")
        return super().write(text) if self.tell() < 200 else len(text)


def check(problem_name: options.ProblemName) -> None:
    """Check a problem and its solvers for mistakes."""
    problem, printed, bar = find_problem(problem_name), _Tally(), progress_bar()
    task, failed = bar.add_task("", total=None), False
    with redirect_stdout(printed):
        for name, run_check in checks(problem, lambda doing: bar.update(task, description=doing)):
            try:
                with bar:
                    line = f"ok      {name}: {run_check()}"
            except QueryscopeError as error:
                line, failed = f"FAILED  {name}: {error}", True
            say(line)
    if printed.lines:
        first = clipped(printed.getvalue().partition("\n")[0], 80)
        remark(f"The file printed {counted(printed.lines, 'line')}, left out here. The first: {first}")
    raise typer.Exit(1 if failed else 0)
