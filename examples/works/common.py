"""Argument parsing, sampling, tables and figures for the four reproduction scripts."""

import argparse
from pathlib import Path

import duckdb
import matplotlib.pyplot as plt

import fsel_sql


def parse_arguments(description, **flags):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="a Parquet file with id, label, split and text")
    parser.add_argument("--figure", type=Path, help="the PNG file to draw")
    for name, help_text in flags.items():
        parser.add_argument(f"--{name}", action="store_true", help=help_text)
    arguments = parser.parse_args()
    arguments.figure = arguments.figure or Path(
        f"{Path(parser.prog).stem}_{arguments.corpus.stem}.png"
    )
    return arguments


def read_sample(path, max_classes=10_000, class_sizes=(10**9,)):
    """Return a deterministic sample of each split of the `max_classes` largest classes.

    `class_sizes` has the sample sizes, largest class first; the last applies to all the others.
    """
    query = """
        WITH class_ranks AS (
            SELECT label, row_number() OVER (ORDER BY count(*) DESC, label) AS class_rank
            FROM read_parquet($path) GROUP BY label
        )
        SELECT id, label, split, text FROM read_parquet($path) JOIN class_ranks USING (label)
        WHERE class_rank <= $classes
        QUALIFY row_number() OVER (PARTITION BY label, split ORDER BY md5(id))
            <= $sizes[least(class_rank, len($sizes))]
    """
    parameters = {"path": str(path), "classes": max_classes, "sizes": list(class_sizes)}
    return duckdb.sql(query, params=parameters).to_arrow_table()


def load_corpus(rows, **token_options):
    corpus = fsel_sql.connect()
    corpus.load(rows, **token_options)
    return corpus


def is_chinese(rows):
    return any("\u4e00" <= character <= "\u9fff" for character in rows["text"][0].as_py())


def sweep_test_split(corpus, measure, **settings):
    """Return {(classifier, metric, n, k): `measure` in percent}, with unbalanced TF-IDF models."""
    cells = corpus.sweep(test=True, weighting="tfidf", balanced=False, **settings).to_pylist()
    return {
        (cell["classifier"], cell["metric"], cell["n"], cell["k"]): 100 * cell[measure]
        for cell in cells
    }


def show_panels(panels, columns, x_label, figure_path):
    """Print each panel, {title: {row: values}}, as a table, and draw it as a chart."""
    column_count = min(len(panels), 3)
    row_count = -(-len(panels) // column_count)
    _, axes = plt.subplots(
        row_count,
        column_count,
        figsize=(4.5 * column_count, 3.6 * row_count),
        squeeze=False,
        layout="constrained",
    )
    for subplot in axes.flat[len(panels) :]:
        subplot.remove()
    for subplot, (title, rows) in zip(axes.flat, panels.items(), strict=False):
        print(f"\n| {title} | " + " | ".join(map(str, columns)) + " |")
        print("|---" + "|--:" * len(columns) + "|")
        for name, values in rows.items():
            cells = (f"{value:,}" if isinstance(value, int) else f"{value:.1f}" for value in values)
            print(f"| {name} | " + " | ".join(cells) + " |")
            subplot.plot(list(map(str, columns)), values, marker="o", label=name)
        subplot.set(title=title, xlabel=x_label)
        subplot.legend()
    plt.savefig(figure_path, dpi=90)
