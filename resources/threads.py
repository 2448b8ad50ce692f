"""What holds NumPy's libraries to one thread each, if it is set before they are loaded."""

# The last is for Accelerate on macOS, which nothing can reach later.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
