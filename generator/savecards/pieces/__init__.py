"""Each piece, from characters to sheets. Every printed phrase is in `phrases`."""
