"""Typed text and Markdown, in this order:

`tables` lifts tables out, `paragraphs` gathers the other lines, and `passages` parts those. `labels` finds what could
be a label, `cutting` cuts at those that are, and `pieces` says what each cut is. `scopes` gives each piece its context.
`blocks`, `openings` and `hirelings` find the characters, and `block_values` and `records` hand them on.
"""
