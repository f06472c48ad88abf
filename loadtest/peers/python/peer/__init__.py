"""The Python peer: the storefront's benchmarked endpoints on FastAPI."""
