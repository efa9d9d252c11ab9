"""Render line charts as SVG: one or more panels with a common y axis and legend."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

# Tableau 10, without its grey, which the axes use.
SERIES_COLORS = (
    "#4e79a7", "#f28e2b", "#e15759", "#76b7b2", "#59a14f",
    "#edc948", "#b07aa1", "#ff9da7", "#9c755f", "#1f3a5f",
)  # fmt: skip
TEXT_COLOR, AXIS_COLOR, GRID_COLOR = "#1d2733", "#5d6b7a", "#e6eaef"
PANEL_WIDTH, PANEL_HEIGHT = 420, 290
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 52, PANEL_WIDTH - 14, 12, PANEL_HEIGHT - 46
X_PADDING = 16
CHARACTER_WIDTH, LINE_HEIGHT = 7, 18  # estimates at the font size of 12

type Scale = Callable[[float], float]


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    tooltip: str
    y_interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Panel:
    x_title: str
    x_ticks: Mapping[int, str]  # the label of each value, ascending; they bound the axis
    points_by_series: Mapping[str, Sequence[Point]]
    is_logarithmic: bool = False


@dataclass(frozen=True)
class Baseline:
    """A dashed horizontal line at `y`, with `label` in the legend."""

    label: str
    y: float


def render_line_chart(
    panels: Sequence[Panel],
    title: str,
    y_title: str,
    baselines: Sequence[Baseline] = (),
    is_stacked: bool = False,
) -> str:
    """Return an SVG document with `panels` in one row, or in one column if `is_stacked`."""
    series_names = dict.fromkeys(name for panel in panels for name in panel.points_by_series)
    colors = dict(zip(series_names, SERIES_COLORS, strict=False))
    y_values = [baseline.y for baseline in baselines] + [
        y
        for panel in panels
        for points in panel.points_by_series.values()
        for point in points
        for y in (point.y, *(point.y_interval or ()))
    ]
    y_ticks = compute_ticks(min(y_values), max(y_values))
    y_scale = _create_scale(y_ticks[0], y_ticks[-1], PLOT_BOTTOM, PLOT_TOP)
    baseline_strokes = [
        {"stroke": TEXT_COLOR, "stroke-dasharray": f"{6 // (1 + 2 * index) or 1} 4"}
        for index in range(len(baselines))
    ]

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    svg.attrib |= {"aria-label": title, "font-family": "system-ui, sans-serif", "font-size": "12"}
    _add_element(svg, "rect", width="100%", height="100%", fill="white")
    for index, panel in enumerate(panels):
        offset = f"0 {index * PANEL_HEIGHT}" if is_stacked else f"{index * PANEL_WIDTH} 0"
        group = _add_element(svg, "g", transform=f"translate({offset})", class_="panel")
        x_scale = _create_x_scale(panel)
        _add_y_axis(group, y_title, y_ticks, y_scale)
        _add_x_axis(group, panel, x_scale)
        for baseline, stroke in zip(baselines, baseline_strokes, strict=True):
            y = y_scale(baseline.y)
            _add_line(group, (PLOT_LEFT, y), (PLOT_RIGHT, y), class_="baseline", **stroke)
        for name, points in panel.points_by_series.items():
            _add_series(group, points, colors[name], x_scale, y_scale)

    width = PANEL_WIDTH * (1 if is_stacked else len(panels))
    legend = [(name, {"stroke": color, "stroke-width": "3"}) for name, color in colors.items()]
    legend += zip((baseline.label for baseline in baselines), baseline_strokes, strict=True)
    height = _add_legend(svg, legend, PANEL_HEIGHT * (len(panels) if is_stacked else 1), width)
    svg.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    return tostring(svg, encoding="unicode")


def compute_ticks(minimum: float, maximum: float) -> list[float]:
    """Return multiples of 1, 2 or 5 times a power of ten that enclose `minimum` and `maximum`."""
    min_step = max(maximum - minimum, 0.5) / 5
    magnitude = 10 ** math.floor(math.log10(min_step))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= min_step)
    first, last = math.floor(minimum / step), math.ceil(maximum / step)
    return [round(index * step, 9) for index in range(min(first, last - 1), last + 1)]


def _create_scale(minimum: float, maximum: float, start: float, end: float) -> Scale:
    if minimum == maximum:
        return lambda _: (start + end) / 2
    return lambda value: start + (value - minimum) / (maximum - minimum) * (end - start)


def _create_x_scale(panel: Panel) -> Scale:
    transform: Scale = math.log if panel.is_logarithmic else float
    minimum, maximum = transform(min(panel.x_ticks)), transform(max(panel.x_ticks))
    scale = _create_scale(minimum, maximum, PLOT_LEFT + X_PADDING, PLOT_RIGHT - X_PADDING)
    return lambda value: scale(transform(value))


def _add_y_axis(group: Element, title: str, ticks: Sequence[float], scale: Scale) -> None:
    for tick in ticks:
        y = scale(tick)
        _add_line(group, (PLOT_LEFT, y), (PLOT_RIGHT, y), stroke=GRID_COLOR)
        _add_axis_label(group, f"{tick:g}", x=PLOT_LEFT - 6, y=y + 4, text_anchor="end")
    _add_axis_label(group, title, x=-(PLOT_TOP + PLOT_BOTTOM) / 2, y=12, transform="rotate(-90)")


def _add_x_axis(group: Element, panel: Panel, scale: Scale) -> None:
    previous_label_end = -math.inf
    for tick, label in panel.x_ticks.items():
        x, half_width = scale(tick), CHARACTER_WIDTH * len(label) / 2
        if previous_label_end + 6 + half_width <= x <= PANEL_WIDTH - half_width:
            _add_line(group, (x, PLOT_TOP), (x, PLOT_BOTTOM), stroke=GRID_COLOR)
            _add_axis_label(group, label, x=x, y=PLOT_BOTTOM + 17)
            previous_label_end = x + half_width
    _add_axis_label(group, panel.x_title, x=(PLOT_LEFT + PLOT_RIGHT) / 2, y=PLOT_BOTTOM + 36)


def _add_series(
    group: Element, points: Sequence[Point], color: str, x_scale: Scale, y_scale: Scale
) -> None:
    series = _add_element(group, "g", class_="series", fill=color, stroke=color)
    points = sorted(points, key=lambda point: point.x)
    vertices = " ".join(f"{x_scale(point.x):.1f},{y_scale(point.y):.1f}" for point in points)
    _add_element(series, "polyline", points=vertices, fill="none", stroke_width=2)
    radius = 3 if len(points) <= 30 else 1.5
    for point in points:
        x = x_scale(point.x)
        if point.y_interval:
            low, high = map(y_scale, point.y_interval)
            _add_line(series, (x, low), (x, high), class_="interval", opacity=0.6)
        marker = _add_element(series, "circle", cx=x, cy=y_scale(point.y), r=radius)
        _add_element(marker, "title", point.tooltip)


def _add_legend(
    svg: Element, entries: Sequence[tuple[str, Mapping[str, str]]], top: int, width: int
) -> int:
    """Add one row per (label, stroke attributes) below `top`; return the last row's bottom."""
    y, text_left = top, PLOT_LEFT + 30
    for label, stroke in entries:
        _add_line(svg, (PLOT_LEFT, y + 10), (text_left - 8, y + 10), **stroke)
        for text in textwrap.wrap(label, (width - text_left) // CHARACTER_WIDTH):
            _add_element(svg, "text", text, x=text_left, y=y + 14, fill=TEXT_COLOR, class_="legend")
            y += LINE_HEIGHT
    return y + 6


def _add_axis_label(group: Element, text: str, **attributes: object) -> None:
    _add_element(group, "text", text, **{"fill": AXIS_COLOR, "text_anchor": "middle", **attributes})


def _add_line(
    parent: Element, start: tuple[float, float], end: tuple[float, float], /, **attributes: object
) -> None:
    _add_element(parent, "line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], **attributes)


def _add_element(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    element = SubElement(parent, tag, dict(_format_attributes(attributes)))
    element.text = "".join(filter(str.isprintable, text))  # XML forbids control characters
    return element


def _format_attributes(attributes: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, value in attributes.items():
        formatted_value = f"{value:.1f}" if isinstance(value, float) else str(value)
        yield name.rstrip("_").replace("_", "-"), formatted_value
