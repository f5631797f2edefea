"""Draws the ratios as an SVG chart: a bar for each mean, and a dot for each program."""

from collections.abc import Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from bench.results import Figure

WIDTH = 720
LEFT, RIGHT, TOP, BOTTOM = 150, 70, 72, 16
ROW, BAR = 30, 18
INK, FAINT, BETTER, WORSE = "#1f2328", "#59636e", "#79b8f3", "#f3b079"


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    element = ElementTree.SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    return element


def as_svg(figures: Sequence[Figure]) -> str:
    """Return the chart, with a row for each figure."""
    height = TOP + ROW * len(figures) + BOTTOM
    largest = 1.05 * max([1.0, *(figure.worst for figure in figures)])

    def position(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * ratio / largest

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height}")
    svg.attrib |= {"width": str(WIDTH), "font-family": "sans-serif", "font-size": "13", "fill": INK}
    _add(svg, "rect", width=WIDTH, height=height, fill="white")
    _add(svg, "text", "StackVM against LLVM's built-in backend", x=16, y=24, font_weight="bold")
    legend = "Shorter is better. A bar is the geometric mean, and a dot is one program."
    _add(svg, "text", legend, x=16, y=43, fill=FAINT)

    for index, figure in enumerate(figures):
        middle = TOP + ROW * (index + 0.5)
        mean = figure.geometric_mean
        _add(svg, "text", figure.title, x=LEFT - 10, y=middle + 4, text_anchor="end")
        length, colour = position(mean) - LEFT, BETTER if mean <= 1 else WORSE
        _add(svg, "rect", x=LEFT, y=middle - BAR / 2, width=length, height=BAR, fill=colour)
        for name, entry in figure.programs.items():
            dot = _add(svg, "circle", cx=position(entry.ratio), cy=middle, r=2.5)
            _add(dot, "title", f"{name}: {entry.ratio:.2f}x")
        _add(svg, "text", f"{mean:.2f}x", x=WIDTH - RIGHT + 12, y=middle + 4, font_weight="bold")

    stock = position(1)
    _add(svg, "line", x1=stock, x2=stock, y1=TOP, y2=height - BOTTOM, stroke=FAINT)
    _add(svg, "text", "stock = 1", x=stock, y=TOP - 6, text_anchor="middle", fill=FAINT)
    ElementTree.indent(svg)
    return ElementTree.tostring(svg, encoding="unicode") + "\n"
