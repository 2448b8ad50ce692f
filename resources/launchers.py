"""Where the two commands start: outside `engine`, which takes long enough to import for a Ctrl-C to come.

Each worker process imports this again, and so loads only what its own job needs.
"""

import gc
import sys


def command_line() -> None:
    try:
        gc.disable()  # importing makes many objects and no garbage
        from engine.cli.app import main

        gc.freeze()
        gc.enable()
        main()
    except KeyboardInterrupt:
        sys.exit(130)


def window() -> None:
    try:
        gc.disable()  # until the window is shown
        from gui.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)
