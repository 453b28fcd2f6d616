"""Running a template. What varies is left out as slots, and what remains is the skeleton."""
