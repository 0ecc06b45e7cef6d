"""The one way to compile, cache and load a kernel, and the vector operations that kernels use.

A caller needs only `kernels.Kernel`. A kernel's own module uses `compiling` and `vectors`.
"""
