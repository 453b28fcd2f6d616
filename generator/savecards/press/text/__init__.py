"""Setting a slot's text: choosing fonts, shaping it, and fitting it to its box."""
