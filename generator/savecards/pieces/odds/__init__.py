"""The page that answers "better or worse than the book?"."""
