"""Results are plain Arrow tables that IPython displays as HTML, with users' text escaped."""

import subprocess
import sys
from base64 import b64decode

import pyarrow as pa
import pytest
from IPython.core.interactiveshell import InteractiveShell
from selectolax.lexbor import LexborHTMLParser

import fsel_sql
from fsel_sql.outputs import notebook

MARKUP = "</td><img src=x onerror=alert(1)>"
ROWS = [
    {"label": label, "split": "test" if index > 5 else "train", "text": f"{word} number{index}"}
    for label, word in ((MARKUP, "refund"), ("故障", "crash"))
    for index in range(8)
] + [{"label": "故障", "split": "test", "text": "refund"}]


@pytest.fixture(scope="module")
def corpus():
    with fsel_sql.connect() as corpus:
        corpus.load(ROWS)
        corpus.train("nb")
        yield corpus


@pytest.fixture
def display_html(monkeypatch, tmp_path):
    """display_html(result) returns the parsed HTML that IPython produces, or None."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    formatter = InteractiveShell.instance().display_formatter

    def display(result):
        html = formatter.format(result)[0].get("text/html")
        return html and LexborHTMLParser(html)

    yield display
    InteractiveShell.clear_instance()


def get_cell_texts(table):
    return [[cell.text() for cell in row.css("td")] for row in table.css("tbody tr")]


def test_evaluation_displays_per_class_figures_and_confusion(corpus, display_html):
    page = display_html(corpus.model().evaluate())
    per_class, confusion = map(get_cell_texts, page.css("table"))
    assert per_class == [
        [MARKUP, "80.0", "66.7", "100.0", "2"],
        ["故障", "80.0", "100.0", "66.7", "3"],
    ]
    assert confusion == [[MARKUP, "2", ""], ["故障", "1", "2"]]
    assert not page.css("img")


def test_explanation_displays_terms_with_bars(corpus, display_html):
    explanation = corpus.model().explain("refund")
    assert type(explanation) is pa.Table
    page = display_html(explanation)
    assert [row[:2] for row in get_cell_texts(page)] == [
        ["refund", MARKUP],
        ["(intercept)", MARKUP],
    ]
    assert "linear-gradient" in page.html
    assert not page.css("img")


def test_long_explanation_keeps_largest_contributions_of_both_signs(display_html):
    table = pa.table({"term": list(map(str, range(301))), "contribution": range(150, -151, -1)})
    page = display_html(notebook.register_display("explain", table))
    assert [int(row[0]) for row in get_cell_texts(page)] == [*range(50), *range(251, 301)]


def test_sweep_displays_chart_and_cells(corpus, display_html):
    page = display_html(corpus.sweep(classifier="nb", metric=["chi2", "ig"], k=[2, 4], test=True))
    svg = b64decode(page.css_first("img").attributes["src"].partition(",")[2]).decode()
    assert all(text in svg for text in ("nb · chi2", "nb · ig", "Terms selected (k)"))
    assert [row[0] for row in get_cell_texts(page)] == ["0.8000"] * 4


def test_table_display_escapes_and_formats_values(display_html):
    columns = [[MARKUP], [None], [0.123456], [123456.5], ["x" * 400], [["a", "b"]]]
    table = pa.table(columns, names=[MARKUP, "a", "a", "b", "c", "d"])
    page = display_html(notebook.register_display("sql", table))
    assert [heading.text() for heading in page.css("th")] == table.column_names
    assert get_cell_texts(page) == [
        [MARKUP, "", "0.1235", "123456.50", "x" * 300 + "…", "['a', 'b']"]
    ]
    assert not page.css("img")


@pytest.mark.parametrize(
    ("row_count", "expected_footers"),
    [(0, ["0 of 0 rows"]), (100, []), (1234, ["100 of 1,234 rows"])],
)
def test_table_display_states_omitted_row_count(display_html, row_count, expected_footers):
    page = display_html(notebook.register_display("sql", pa.table({"x": range(row_count)})))
    assert len(get_cell_texts(page)) == min(row_count, 100)
    assert [footer.text() for footer in page.css("p")] == expected_footers


def test_projection_of_result_displays_as_plain_table(corpus, display_html):
    terms = corpus.model().explain("refund").select(["term"])
    assert get_cell_texts(display_html(terms)) == [["refund"], ["(intercept)"]]


def test_untagged_table_has_no_html_display(corpus, display_html):
    assert display_html(corpus.model().explain("refund"))
    assert display_html(pa.table({"term": ["refund"]})) is None


def test_notebook_code_does_not_import_ipython():
    script = """
import sys
import pyarrow as pa
from fsel_sql.outputs import notebook
table = pa.table({"x": [1]})
assert notebook.register_display("sql", table) is table
assert "<td" in notebook.render_table(table)
assert "IPython" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
