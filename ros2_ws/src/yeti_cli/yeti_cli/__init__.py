import os

# A scan's matrices are small, so more BLAS threads only spin. This must precede NumPy's import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
