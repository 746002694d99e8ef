"""Runs the code in a worksheet's cells, in one namespace that is shared down the page."""
