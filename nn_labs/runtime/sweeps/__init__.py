"""Sweeps in the page: from a form to a job, a job in slices of time, and its results."""
