"""Save cards and tents: `job` lays them out, in the `design` that fits, with the `values` that templates get."""
