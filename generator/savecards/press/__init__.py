"""The press: templates become plates, values are set into their slots, and sheets become PDF or PNG."""
