"""One BLAS thread per process."""

import os

from resources.threads import ONE_THREAD


def use_one_thread() -> None:
    """More threads would add floats in another order, so that a seed no longer fixed a solver's run."""
    if all(os.environ.get(name) == value for name, value in ONE_THREAD.items()):
        return  # as in the two commands and their workers
    from threadpoolctl import threadpool_limits

    os.environ.update(ONE_THREAD)  # for libraries loaded later, and for child processes
    threadpool_limits(1)
