"""A party's targets as tables: a page's plate, with a row plate set in it for each character."""
