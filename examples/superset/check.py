"""Publish the example tickets, drive the dashboard in Chromium, and save a screenshot.

It needs fsel-sql, `playwright`, and `chromium` on PATH.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Page, Response, expect, sync_playwright
from start import DEFAULT_ENVIRONMENT, EXAMPLE_DIRECTORY, HOST, USER, serve_dashboard

import fsel_sql

DISPLAYED_TERM_COUNT = 12
CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


class Dashboard:
    """The page, and the rows that Superset last sent for each chart, by their columns."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._responses: list[Response] = []
        page.on("response", self._record_response)

    def _record_response(self, response: Response) -> None:
        if "/chart/data" in response.url and "slice_id" in response.url:
            self._responses.append(response)

    def get_chart_rows(self, *columns: str) -> set[tuple[Any, ...]]:
        results = (response.json()["result"][0] for response in reversed(self._responses))
        chart_result = next(result for result in results if set(columns) <= set(result["colnames"]))
        return {
            tuple(round_float(row[column]) for column in columns) for row in chart_result["data"]
        }

    def log_in(self, url: str, password: str) -> None:
        self.page.goto(url)
        self.page.fill("#username", USER)
        self.page.fill("#password", password)
        self.page.press("#password", "Enter")

    def select_filter(self, column: str, value: str) -> None:
        combobox = self.page.get_by_role("combobox", name=f"NATIVE_FILTER-{column}")
        combobox.fill(value, force=True)
        self.page.locator(f".ant-select-item-option[title='{value}']:visible").click()
        self.page.get_by_role("button", name="Apply filters").click()

    def assert_charts_match(self, corpus: fsel_sql.Corpus, label: str, metric: str, n: int) -> None:
        """The charts show what Python computes from the source database."""
        # A published copy has no term of fewer than three texts.
        rare_terms = corpus.sql("SELECT term FROM vocabulary WHERE docs < 3")["term"].to_pylist()
        terms = corpus.top_terms(metric, DISPLAYED_TERM_COUNT, n, exclude=rare_terms).to_pylist()
        terms = [row for row in terms if row["class"] == label]
        keywords = corpus.extract_keywords(k=DISPLAYED_TERM_COUNT).to_pylist()
        keywords = [row for row in keywords if row["class"] == label]
        cells = self.page.locator(".dashboard-chart tbody tr td:nth-child(2)")
        expect(cells).to_have_text([row["keyword"] for row in keywords])
        expect(self.page.locator(".dashboard-chart canvas")).to_have_count(4)
        expect(self.page.locator(".dashboard-chart .loading")).to_have_count(0)
        self.page.wait_for_timeout(2000)  # the bars are animated
        evaluation = corpus.model().evaluate()
        for actual, expected in [
            (
                self.get_chart_rows("keyword", "keyword_score"),
                select_columns(keywords, "keyword", "score"),
            ),
            (self.get_chart_rows("term", "best_score"), select_columns(terms, "term", "score")),
            (
                self.get_chart_rows("class", "mean_f1"),
                select_columns(evaluation.per_class.to_pylist(), "class", "f1"),
            ),
            (
                self.get_chart_rows("actual", "predicted", "documents"),
                select_columns(evaluation.confusion.to_pylist(), "actual", "predicted", "docs"),
            ),
        ]:
            assert actual == expected != set(), (actual, expected)
        print(f"ok: {label}, {metric}, n = {n}: {', '.join(row['term'] for row in terms[:5])}")


def round_float(value: Any) -> Any:
    return round(value, 6) if isinstance(value, float) else value


def select_columns(rows: list[dict[str, Any]], *columns: str) -> set[tuple[Any, ...]]:
    return {tuple(round_float(row[column]) for column in columns) for row in rows}


def check_dashboard(
    dashboard: Dashboard, corpus: fsel_sql.Corpus, published_path: Path, screenshot: Path
) -> None:
    page = dashboard.page
    dashboard.assert_charts_match(corpus, "account", "chi2", 1)
    dashboard.select_filter("class", "billing")
    dashboard.assert_charts_match(corpus, "billing", "chi2", 1)
    page.mouse.click(130, 600)  # away from the filter and from any tooltip
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(500)
    page.screenshot(path=screenshot)
    dashboard.select_filter("metric", "mi")
    dashboard.assert_charts_match(corpus, "billing", "mi", 1)
    dashboard.select_filter("n", "2")
    dashboard.assert_charts_match(corpus, "billing", "mi", 2)

    corpus.load([{"label": "billing", "text": f"surcharge {i} surcharge"} for i in range(9)])
    corpus.publish(published_path, text=True)  # while the server is running
    page.reload()
    dashboard.assert_charts_match(corpus, "billing", "mi", 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshot", type=Path, default=Path("superset.png"))
    parser.add_argument(
        "--environment", type=Path, default=DEFAULT_ENVIRONMENT, help="as for start.py"
    )
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("chromium was not found on PATH.")
    expect.set_options(timeout=90_000)
    with TemporaryDirectory() as directory, fsel_sql.connect() as corpus:
        corpus.load(EXAMPLE_DIRECTORY.parent / "tickets.csv")
        corpus.train()
        corpus.publish(published_path := Path(directory, "tickets.duckdb"), text=True)
        with (
            serve_dashboard(published_path, arguments.environment) as (url, password),
            sync_playwright() as playwright,
        ):
            browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_ARGUMENTS)
            page = browser.new_page(viewport={"width": 1400, "height": 990})
            page.set_default_timeout(90_000)
            # Superset's pages load a tracking pixel.
            page.route(lambda url: urlsplit(url).hostname != HOST, lambda route: route.abort())
            dashboard = Dashboard(page)
            dashboard.log_in(url, password)
            check_dashboard(dashboard, corpus, published_path, arguments.screenshot)


if __name__ == "__main__":
    main()
