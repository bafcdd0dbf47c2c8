"""The language server. It holds no rule: an open file is checked by the same engine as in a scan.

`protocol` receives the messages and schedules the work. `features` answers them, from the open documents in
`workspace` and the findings of `scanning`. `diagnostics`, `fixes`, `commands` and `hover` each build one kind of
answer, and `positions` converts places for them all.
"""
