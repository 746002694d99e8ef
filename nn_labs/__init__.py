"""Turns Markdown worksheets into a course site."""
