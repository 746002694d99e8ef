"""The playground: one run, what is drawn of it, and what a reader can do to it."""
