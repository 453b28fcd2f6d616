"""Party files in other languages. Their words are put into English, so that all the rest reads one language.

`terms` lists what a catalogue translates, and a `glossary` holds one language's words. Each file gets an `interpreter`,
which learns its language from the `headings`, and then serves its `callings` and `bonus_lists`.
"""
