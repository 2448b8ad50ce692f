"""The environment variables that a program is started with."""

import os

# A leak is no fault on a judge. Catching an abort makes a failed check name the line that called it.
SANITISER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}


def program_environment() -> dict[str, str]:
    environment = dict(os.environ)
    environment.pop("PYTHONUNBUFFERED", None)  # it would hide a missing flush, which a real judge will not
    for name, options in SANITISER_OPTIONS.items():
        environment[name] = f"{options}:{environment.get(name, '')}"  # the user's come last, and win
    return environment
