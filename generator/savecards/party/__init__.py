"""Party files: readers locate values, `sorting` decides what each one is, and `building` makes characters of them."""
