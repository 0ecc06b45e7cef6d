"""The ways to fill a table of values, from the plain definition to compiled kernels."""
