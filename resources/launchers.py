"""Where the two commands start: outside `engine`, which takes long enough to import for a Ctrl-C to come.

Each worker process imports this again, and so loads only what its own job needs.
"""

import _signal as signal  # type: ignore[import-not-found]  # it is built in, and takes no time to load
import gc
import os
import sys

INTERRUPTED = 130


def command_line() -> None:
    _run("engine.cli.app", collects=True)


def window() -> None:
    _run("gui.main", collects=False)  # until the window is shown


def _run(module: str, *, collects: bool) -> None:
    """Imports the module, and calls its `main`."""
    try:
        # There is nothing to tidy up yet, and a library that is loading may turn an exception into another.
        usual = signal.getsignal(signal.SIGINT)
        if usual is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda number, frame: os._exit(INTERRUPTED))
        from importlib import import_module

        from resources.threads import ONE_THREAD

        os.environ.update(ONE_THREAD)
        gc.disable()  # importing makes many objects and no garbage
        main = import_module(module).main
        signal.signal(signal.SIGINT, usual)
        if collects:
            gc.freeze()
            gc.enable()
        main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
