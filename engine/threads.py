"""One BLAS thread per process."""

import os

from threadpoolctl import threadpool_limits

# The last is for Accelerate on macOS, which threadpoolctl cannot reach.
THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def use_one_thread() -> None:
    """More threads would add floats in another order, so that a seed no longer fixed a solver's run."""
    for variable in THREAD_VARIABLES:
        os.environ[variable] = "1"  # for libraries loaded later, and for child processes
    threadpool_limits(1)
