"""Characters back out, as party files, and the files that help to write one."""
