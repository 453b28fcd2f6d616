"""Everything that reads WeasyPrint's tree of boxes, which is not public API."""
