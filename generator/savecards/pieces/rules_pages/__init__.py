"""The GM quick reference and the GM screen."""
