"""Running an experiment's steps on this machine or on a Dask cluster."""
