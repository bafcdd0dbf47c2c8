"""Telling a name on the Hugging Face hub from a mistyped folder, without asking the hub."""

import re


def hub_name(text: str) -> str:
    """The text, which names no folder, if it can name a model on the hub."""
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text, re.ASCII):
        raise ValueError(f"no folder `{text}`; a name on the Hugging Face hub has the form OWNER/NAME")
    return text
