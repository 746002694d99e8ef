"""Marks answers. The Check button, the tutor's table and `nn-labs check` all come through `mark`."""
