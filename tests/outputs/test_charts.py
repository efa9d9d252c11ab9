"""The SVG charts, checked by converting their coordinates back to values."""

import random
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
import pytest

import fsel_sql
from fsel_sql.outputs.charts.lines import Baseline, compute_ticks
from fsel_sql.outputs.charts.sweep import render_sweep_chart, write_sweep_chart


def create_cells(*cells, **columns):
    names = ("metric", "k", "n", "macro_f1")
    rows = [dict(zip(names, cell, strict=True)) for cell in cells]
    return pa.Table.from_pylist([{"classifier": "nb", "terms": 7, **columns, **r} for r in rows])


def find_by_class(element, class_name):
    return element.findall(f".//*[@class='{class_name}']")


def convert_to_values(panel, y_coordinates):
    """Interpolate between the y axis labels, whose baselines are 4 px below their ticks."""
    labels = panel.findall("{*}text[@text-anchor='end']")[::-1]
    tick_coordinates = [float(label.get("y")) - 4 for label in labels]
    tick_values = [float(label.text) for label in labels]
    return np.interp(list(map(float, y_coordinates)), tick_coordinates, tick_values).tolist()


def get_marker_values(panel):
    return convert_to_values(panel, (marker.get("cy") for marker in panel.findall(".//{*}circle")))


def test_points_are_best_cells_at_each_k_and_n():
    cells = create_cells(
        ("ig", 10, 1, 0.5), ("ig", 10, 2, 0.6), ("ig", 100, 1, 0.8), ("ig", 1000, 2, 0.7)
    )
    svg = ElementTree.fromstring(render_sweep_chart(cells, [Baseline("Model", 91.0)]))
    k_panel, n_panel = find_by_class(svg, "panel")
    assert get_marker_values(k_panel) == pytest.approx([60, 80, 70], abs=0.05)
    assert get_marker_values(n_panel) == pytest.approx([80, 70], abs=0.05)
    left, middle, right = (float(marker.get("cx")) for marker in k_panel.findall(".//{*}circle"))
    assert middle - left == pytest.approx(right - middle, abs=0.2)  # logarithmic
    (baseline,) = find_by_class(n_panel, "baseline")
    assert convert_to_values(n_panel, [baseline.get("y1")]) == pytest.approx([91], abs=0.05)


def test_single_cell_has_one_panel_and_its_interval():
    cells = create_cells(("ig", None, 1, 0.5), macro_f1_low=0.45, macro_f1_high=0.58)
    (panel,) = find_by_class(ElementTree.fromstring(render_sweep_chart(cells)), "panel")
    (interval,) = find_by_class(panel, "interval")
    bounds = convert_to_values(panel, [interval.get("y1"), interval.get("y2")])
    assert bounds == pytest.approx([45, 58], abs=0.05)
    assert panel.findtext(".//{*}title") == "nb · ig, k = 7, n = 1: 50.0"


def test_legend_lists_best_ten_series_and_escapes_labels():
    cells = create_cells(*((f"m{index}", 5, 1, index / 20) for index in range(12)))
    svg = ElementTree.fromstring(render_sweep_chart(cells, [Baseline("</text>&\0", 1.0)]))
    expected = [f"nb · m{index}" for index in range(11, 1, -1)] + ["</text>&"]
    assert [label.text for label in find_by_class(svg, "legend")] == expected


def test_ticks_are_few_evenly_spaced_and_enclose_the_range():
    generator = random.Random(0)
    for _ in range(500):
        minimum = generator.choice([0, 100, generator.uniform(0, 100)])
        maximum = minimum + generator.choice([0, 10 ** generator.uniform(-3, 2)])
        ticks = compute_ticks(minimum, maximum)
        assert ticks[0] <= minimum <= maximum <= ticks[-1]
        assert 2 <= len(ticks) <= 7
        assert len({round(high - low, 6) for low, high in pairwise(ticks)}) == 1


def test_write_sweep_chart_requires_svg_path_and_rows(tmp_path):
    cells = create_cells(("ig", 10, 1, 0.5))
    write_sweep_chart(cells, tmp_path / "sweep.svg")
    root = ElementTree.parse(tmp_path / "sweep.svg").getroot()
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    with pytest.raises(fsel_sql.Error, match=r"must end in \.svg"):
        write_sweep_chart(cells, tmp_path / "data.csv")
    with pytest.raises(fsel_sql.Error, match="at least one row"):
        write_sweep_chart(cells.slice(0, 0), tmp_path / "empty.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["sweep.svg"]
