"""Text to tokens that keep their place and spelling. Each language is a file in `lexicons/`."""
