"""A player's page: the card, for a phone or a screen reader, with dice."""
