"""One BLAS thread per process."""

import os

from threadpoolctl import threadpool_limits


def use_one_thread() -> None:
    """More threads would add floats in another order, so that a seed no longer fixed a solver's run."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"  # for libraries loaded later, and for child processes
    threadpool_limits(1)
