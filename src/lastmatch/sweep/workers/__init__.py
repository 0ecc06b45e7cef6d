"""Where the games of a sweep are run: in processes here, or on a Dask cluster."""
