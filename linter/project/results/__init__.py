"""The results of analyses: recalled from the cache, or computed here or in workers."""
