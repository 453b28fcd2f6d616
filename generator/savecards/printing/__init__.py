"""From a party and options to named files. `render` is the way in."""
