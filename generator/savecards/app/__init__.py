"""`savecards app`: a page in the browser, on the library. It keeps nothing, and opens no path that a request names."""
