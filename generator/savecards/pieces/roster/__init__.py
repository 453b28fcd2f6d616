"""A party's targets as a table: a heading plate, with a row plate set in it for each character."""
