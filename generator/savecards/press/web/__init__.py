"""Pages for a browser. Each is one file that holds its own fonts, icons and pictures, and so needs no layout here."""
