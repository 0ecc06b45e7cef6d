"""Sending work to a Dask cluster."""
