"""Party folders: `party.csv`, its options in `savecards.toml`, and the files that those name. Or a zip of one."""
