"""Party folders: `party.csv`, its options in `savecards.toml`, and the files that those name. A zip of one is one too."""
