"""`savecards app`: a page in the browser, on the library. It touches only its folder of parties."""
