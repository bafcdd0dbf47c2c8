"""The language server. It holds no rule: an open file is checked by the same engine as in a scan."""
