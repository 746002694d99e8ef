"""Turns a Jupyter notebook into a worksheet. None of its code is run."""
