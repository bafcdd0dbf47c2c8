"""Keeping a server's memory flat."""

import sys

_LARGE = 1000  # entries. The small memos hold models and grammars.


def forget_words() -> None:
    """The rules' memos of words are sized for a whole scan, and typing would fill them with the halves of names."""
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("clonelint.")]
    for value in (value for module in modules for value in vars(module).values()):
        if callable(getattr(value, "cache_info", None)) and (value.cache_info().maxsize or 0) > _LARGE:
            value.cache_clear()
