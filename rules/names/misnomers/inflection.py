"""The singular and the plural of an English noun."""

from clonelint.models.memo import memo

_PLURALS = {"child": "children", "index": "indices", "vertex": "vertices", "matrix": "matrices", "leaf": "leaves"}
_PLURALS |= {"axis": "axes", "alias": "aliases", "status": "statuses", "schema": "schemas", "uri": "uris"}
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {"deltas": "delta", "replicas": "replica"}


@memo(1 << 14)
def singular(word: str) -> str:
    """By its spelling alone, so `status` stays and `series` is spoiled. It is for comparing words."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) < 3 or word[-1] != "s" or word.endswith(("ss", "us", "is", "as")):
        return word
    if word.endswith("ies") and len(word) > 4 and word not in ("cookies", "movies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "shes", "tches", "nches", "rches")) else word[:-1]


def plural(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeou":
        return word[:-1] + "ies"
    return _PLURALS.get(word) or word + ("es" if word.endswith(("s", "x", "sh", "ch")) else "s")
