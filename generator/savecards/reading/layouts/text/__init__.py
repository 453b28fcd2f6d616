"""Typed text and Markdown. `labels` finds the labelled values, `pieces` cuts the rest, `scopes` gives each its
context, `blocks` finds where one character ends, and `records` hands each block on."""
