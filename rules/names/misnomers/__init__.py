"""Names that say something else than their function does: the wrong verb, number or object, or nothing at all."""
