"""@kernel: a small subset of Python, translated to CUDA C or OpenCL C."""
