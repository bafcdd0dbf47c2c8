"""The data sets: their manifests, and how they lie in a data folder."""
