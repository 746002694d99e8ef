"""Titles and labels: their fonts, and the simple maths between dollar signs, as Unicode."""

import re
from typing import Any

from .arguments import Json, choice, number, unsupported
from .colours import css

FONT_KEYWORDS = ("fontsize", "fontweight", "color")
FONT_SIZES = {"x-small": 6.9, "small": 8.3, "medium": 10, "large": 12, "x-large": 14.4, "xx-large": 17.3}
_COMMANDS = """
alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε eta=η theta=θ lambda=λ mu=μ nu=ν pi=π rho=ρ sigma=σ
tau=τ phi=ϕ chi=χ psi=ψ omega=ω Delta=Δ Theta=Θ Sigma=Σ Phi=Φ Omega=Ω partial=∂ nabla=∇ sum=∑ infty=∞ cdot=·
times=× pm=± le=≤ leq=≤ ge=≥ geq=≥ approx=≈ to=→ sin=sin cos=cos tanh=tanh exp=exp log=log ln=ln max=max
min=min left= right= mathrm= text= mathbf= mathit= mathcal= boldsymbol= operatorname= neq=≠ in=∈
"""
COMMANDS = dict(entry.split("=") for entry in _COMMANDS.split()) | {",": " ", " ": " ", "%": "%", "|": "‖"}
RAISED = dict(zip("0123456789+-()nixzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱˣᶻᵀ", strict=True))
LOWERED = dict(zip("0123456789+-()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙₜ", strict=True))
ACCENTS = {"hat": "\u0302", "bar": "\u0304"}
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"  # what is in braces, which may hold one more level


def font(fontsize: Any = None, fontweight: Any = None, color: Any = None, *, default: float = 10) -> Json:
    if isinstance(fontsize, str) and not fontsize.isdigit():
        fontsize = FONT_SIZES[choice("fontsize", fontsize, FONT_SIZES)]
    return {
        "size": default if fontsize is None else number("fontsize", fontsize, 1, 100),
        "weight": choice("fontweight", fontweight or "normal", ["normal", "bold"]),
        "color": css("black" if color is None else color),
    }


def plain(label: Any) -> str:
    r"""
    >>> plain(r"$\sigma(x_1^2)$ for 5$")
    'σ(x₁²) for 5$'
    """
    text = "" if label is None else str(label)
    return re.sub(r"(?<!\\)\$(.+?)(?<!\\)\$", lambda match: _maths(match[1]), text).replace(r"\$", "$")


def script(text: str, sign: str = "^") -> str:
    """Raised or lowered where Unicode has the characters, and otherwise spelt as on a keyboard."""
    table = RAISED if sign == "^" else LOWERED
    if all(character in table for character in text):
        return "".join(table[character] for character in text)
    return sign + (text if len(text) == 1 else f"({text})")


def _maths(tex: str) -> str:
    tex = re.sub(r"\\(hat|bar)\s*(?:\{(\\?\w+)\}|(\w))", lambda m: (m[2] or m[3]) + ACCENTS[m[1]], tex)
    tex = re.sub(rf"\\sqrt\s*{_GROUP}", lambda m: f"√{_as_one(m[1])}", tex)
    tex = re.sub(rf"\\frac\s*{_GROUP}\s*{_GROUP}", lambda m: f"{_as_one(m[1])}/{_as_one(m[2])}", tex)
    tex = re.sub(r"\\([a-zA-Z]+|.)", _command, tex)
    tex = re.sub(rf"([_^])(?:{_GROUP}|(.))", lambda m: script(m[2] or m[3] or "", m[1]), tex)
    return re.sub("[{}]", "", tex)


def _as_one(tex: str) -> str:
    """On one line, a fraction's or a root's parts need brackets unless each is one number or symbol."""
    return f"{{{tex}}}" if re.fullmatch(r"[\d.]+|\w|\\[a-zA-Z]+", tex) else f"({tex})"


def _command(match: re.Match[str]) -> str:
    if match[1] not in COMMANDS:
        raise ValueError(unsupported(f"{match[0]} in a label", match[1], COMMANDS))
    return COMMANDS[match[1]]
