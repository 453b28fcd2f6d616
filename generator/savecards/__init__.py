"""savecards: party files in, print-ready saving-throw aids out."""

__version__ = "1.0.0"
