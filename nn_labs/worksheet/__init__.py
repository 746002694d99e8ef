"""Reads a worksheet's Markdown, and makes the page that a student gets from it."""
