"""Bytes to located text: sheets, trees, forms and outlines. Nothing here knows of games or languages."""
