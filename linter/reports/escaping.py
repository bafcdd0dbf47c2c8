"""Text from scanned files, made safe to print."""


def printable(text: str) -> str:
    """On one line, and with whatever a terminal or a CI runner would obey or hide written as an escape: `\\x1b`."""
    if not text.isprintable():
        from unicodedata import category

        text = "".join(
            c if c.isprintable() or category(c) == "Zs" else c.encode("unicode_escape").decode() for c in text
        )
    return text.replace("##[", "#\\x23[").replace("##vso[", "#\\x23vso[")  # runners obey these anywhere in a line


def printable_path(path: str) -> str:
    """Safe at the start of a line too, where GitHub's runner takes "::" for a command."""
    return "./" * path.lstrip().startswith("::") + printable(path)
