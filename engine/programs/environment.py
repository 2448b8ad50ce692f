"""The environment variables that a program is started with."""

import os

# A leak is no fault on a judge. Catching an abort makes a failed check name the line that called it.
# A stack that overflows while the calls of an allocation are being noted is reported with no line at all.
SANITISER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=0",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}


def program_environment(*, passes_overflows: bool) -> dict[str, str]:
    environment = dict(os.environ)
    environment.pop("PYTHONUNBUFFERED", None)  # it would hide a missing flush, which a real judge will not
    for name, options in SANITISER_OPTIONS.items():
        environment[name] = f"{options}:{environment.get(name, '')}"  # the user's come last, and win
    if passes_overflows:
        environment["UBSAN_OPTIONS"] += ":halt_on_error=0"
    return environment
