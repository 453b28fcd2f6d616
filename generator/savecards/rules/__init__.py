"""The rules core: a character and a ruleset give targets, each with its working."""
