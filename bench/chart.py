"""Draws the ratios as an SVG chart: a bar for each mean, and a dot for each program."""

from collections.abc import Sequence
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from bench.results import Figure

WIDTH = 720
LEFT, RIGHT, MARGIN = 210, 70, 16
HEADING, ROW, BAR, PEER_BAR = 44, 30, 16, 4
INK, FAINT, BETTER, WORSE = "#1f2328", "#59636e", "#79b8f3", "#f3b079"
LEGEND = "Shorter is better. A bar is the geometric mean, and a dot is one program."
PEER_LEGEND = "A thin bar is the mean for stock followed by wasm-opt -O2."


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    element = ElementTree.SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    return element


def _rows(figures: Sequence[Figure]) -> list[list[Figure]]:
    """Put each of a study's figures with the same figure of its peer."""
    titles = dict.fromkeys(figure.title for figure in figures)
    return [[figure for figure in figures if figure.title == title] for title in titles]


def _draw_study(svg: Element, figures: Sequence[Figure], top: float, largest: float) -> None:
    def position(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * ratio / largest

    _add(svg, "text", figures[0].study, x=MARGIN, y=top - 12, font_weight="bold")
    rows = _rows(figures)
    for index, (figure, *peers) in enumerate(rows):
        middle = top + ROW * (index + 0.5)
        mean = figure.geometric_mean
        _add(svg, "text", figure.title, x=LEFT - 10, y=middle + 4, text_anchor="end")
        length, colour = position(mean) - LEFT, BETTER if round(mean, 2) <= 1 else WORSE
        _add(svg, "rect", x=LEFT, y=middle - BAR / 2, width=length, height=BAR, fill=colour)
        for peer in peers:
            length, below = position(peer.geometric_mean) - LEFT, middle + BAR / 2 + 1
            bar = _add(svg, "rect", x=LEFT, y=below, width=length, height=PEER_BAR, fill=FAINT)
            _add(bar, "title", f"{peer.subject}: {peer.geometric_mean:.2f}x")
        for name, entry in figure.programs.items():
            dot = _add(svg, "circle", cx=position(entry.ratio), cy=middle, r=2.5)
            _add(dot, "title", f"{name}: {entry.ratio:.2f}x")
        _add(svg, "text", f"{mean:.2f}x", x=WIDTH - RIGHT + 12, y=middle + 4, font_weight="bold")

    one = position(1)
    _add(svg, "line", x1=one, x2=one, y1=top - 6, y2=top + ROW * len(rows), stroke=FAINT)
    label = f"{figures[0].baseline} = 1"
    _add(svg, "text", label, x=one, y=top - 12, text_anchor="middle", fill=FAINT)


def as_svg(figures: Sequence[Figure]) -> str:
    """Return the chart, with a heading for each study and a row for each figure."""
    studies = [list(own) for _, own in groupby(figures, key=lambda figure: figure.study)]
    rows = [row for own in studies for row in _rows(own)]
    legend = [LEGEND, *([PEER_LEGEND] if len(rows) < len(figures) else [])]
    height = HEADING * len(studies) + ROW * len(rows) + MARGIN * (2 + len(legend))
    largest = 1.05 * max(
        [1.0, *(row[0].worst for row in rows), *(f.geometric_mean for f in figures)]
    )

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height}")
    svg.attrib |= {"width": str(WIDTH), "font-family": "sans-serif", "font-size": "13", "fill": INK}
    _add(svg, "rect", width=WIDTH, height=height, fill="white")
    top = HEADING
    for own in studies:
        _draw_study(svg, own, top, largest)
        top += ROW * len(_rows(own)) + HEADING
    for index, line in enumerate(legend):
        _add(svg, "text", line, x=MARGIN, y=height - MARGIN * (len(legend) - index), fill=FAINT)
    ElementTree.indent(svg)
    return ElementTree.tostring(svg, encoding="unicode") + "\n"
