"""Party files to characters, in stages: `formats`, `words`, `grammar`, `layouts` and `characters`.

A value changes a number, leaves someone out or reaches a player only if every word of its context is understood.
"""
