"""Writing sheets as PDF or PNG."""
