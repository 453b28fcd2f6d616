"""What tokens say. Every form is a line in `rules`, and the other modules give each form its meaning."""
