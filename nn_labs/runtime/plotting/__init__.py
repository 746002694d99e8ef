"""`matplotlib.pyplot` for the browser: calls are recorded as JSON figures, which the page draws.

Whatever is not supported raises an error that names it. docs/manual/plotting.md describes the format.
"""

from .pyplot import modules, open_figures

__all__ = ["modules", "open_figures"]
