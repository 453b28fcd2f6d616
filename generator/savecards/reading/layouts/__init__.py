"""Where one character ends, in each layout that people use. `files.records_in` gives a record for each."""
