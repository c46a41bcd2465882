"""Running chapters, and the cache of their results."""
