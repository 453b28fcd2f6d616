"""Records to characters: what each value is, the questions and the account."""
