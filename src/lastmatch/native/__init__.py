"""The one way to compile, cache and load a kernel, and the vector operations that kernels use."""
