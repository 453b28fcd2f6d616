"""Laying a skeleton out with WeasyPrint, once, as a plate."""
