"""The GM quick reference and the GM screen."""

from savecards.pieces.rules_pages import dcc, granular

# Importing them registers their tables.
__all__ = ["dcc", "granular"]
