"""Time each feature through each interface that offers it, start-up included.

    python benchmarks/interfaces.py [--memory-limit SIZE] [--without FEATURE ...] -- CORPUS ...

The shell and the command are whole processes; Python and a view run on an open connection.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import processes
import pyarrow.parquet as pq
from timing import format_duration, print_header, print_row

import fsel_sql

BIN_DIRECTORY = Path(sys.executable).parent
MAX_ROUNDS, TIME_BUDGET_SECONDS = 3, 1
TEXT = "the new team won 2 games w1"
EXPECTED_ERRORS = {"segment Chinese": "refused", "out of memory": "out of memory"}
SLICE_FILTER = "doc % 2 = 0"


class Feature(NamedTuple):
    """{placeholders} are `Benchmark` attributes. With `writes`, each run copies the database."""

    shell: str | None
    python: Callable
    command: list[str]
    view: str | None = None
    writes: bool = False


FEATURES = {
    "load": Feature(None, lambda c, b: c.load(b.source), ["load", "{source}"], writes=True),
    "top terms": Feature("FROM top_terms()", lambda c, b: c.top_terms(), ["terms"], "top_terms"),
    "top terms, n = 2": Feature(
        "FROM top_terms('ig', n := 2)",
        lambda c, b: c.top_terms("ig", n=2),
        ["terms", "--metric=ig", "-n2"],
        "scores WHERE metric = 'ig' AND n = 2 AND rank <= 20",
    ),
    "a slice": Feature(
        f"WITH s AS (FROM term_counts WHERE {SLICE_FILTER}) FROM top_terms(source := 's')",
        lambda c, b: c.top_terms(where=SLICE_FILTER),
        ["terms", f"--where={SLICE_FILTER}"],
    ),
    "select": Feature(
        "FROM select_terms()",
        lambda c, b: c.select_terms(),
        ["select"],
        "term_scores WHERE metric = 'chi2' AND n = 1 AND rank <= 1000",
    ),
    "select by fdr": Feature(
        "FROM select_terms('g2', fdr := 0.05)",
        lambda c, b: c.select_terms("g2", fdr=0.05),
        ["select", "--metric=g2", "--fdr=0.05"],
    ),
    "concordance": Feature(
        "FROM concordance('{term}')", lambda c, b: c.concordance(b.term), ["concordance", "{term}"]
    ),
    "term profile": Feature(
        "FROM term_profile('{term}')",
        lambda c, b: c.term_profile(b.term),
        ["term-profile", "{term}"],
    ),
    "feature space": Feature(
        "FROM feature_space()", lambda c, b: c.feature_space(), ["feature-space"], "feature_space"
    ),
    "vanishing terms": Feature(
        "FROM vanishing_terms()", lambda c, b: c.vanishing_terms(), ["vanishing-terms"]
    ),
    "stability": Feature("FROM stability()", lambda c, b: c.stability(), ["stability"]),
    "add a metric": Feature(
        None, lambda c, b: c.add_metric("own", "A / T"), ["add-metric", "own", "A / T"], writes=True
    ),
    "train": Feature(None, lambda c, b: c.train(), ["train"], writes=True),
    "predict all": Feature(
        "SELECT max(class) FROM classify('documents')",
        lambda c, b: c.model().predict(b.source),
        ["predict", "{source}", "--format=csv"],
    ),
    "predict one text, first call": Feature(
        f"FROM classify_text('{TEXT}', 'routed')",
        lambda c, b: c.model("routed").predict([TEXT]),
        ["predict", "{one_row}", "--model=routed"],
    ),
    "explain": Feature(
        f"FROM explain_text('{TEXT}')", lambda c, b: c.model().explain(TEXT), ["explain", TEXT]
    ),
    "similar": Feature(
        f"FROM similar_documents('{TEXT}')", lambda c, b: c.model().similar(TEXT), ["similar", TEXT]
    ),
    "evaluate": Feature(
        "FROM evaluation", lambda c, b: c.model().evaluate(), ["evaluate"], "confusion"
    ),
    "calibrate": Feature(None, lambda c, b: c.model().calibrate(), ["calibrate"], writes=True),
    "sweep 4 cells": Feature(
        None,
        lambda c, b: c.sweep(classifier="nb", metric=["ig", "chi2"], k=[100, 300]),
        ["sweep", "--classifier=nb", "--metric=ig,chi2", "--k=100,300"],
        writes=True,
    ),
    "keywords": Feature(
        "FROM extract_keywords()",
        lambda c, b: c.extract_keywords(),
        ["extract-keywords"],
        "keywords",
        writes=True,
    ),
    "boilerplate": Feature(
        "FROM boilerplate",
        lambda c, b: c.sql("FROM boilerplate"),
        ["sql", "FROM boilerplate"],
        "boilerplate",
    ),
    "significance": Feature("FROM significance()", lambda c, b: c.significance(), ["significance"]),
    "compare classes": Feature(
        "FROM compare_classes('{first_class}', '{last_class}')",
        lambda c, b: c.compare_classes(b.first_class, b.last_class),
        ["compare-classes", "{first_class}", "{last_class}"],
    ),
    "suspect labels": Feature(
        None, lambda c, b: c.model().suspect_labels(), ["suspect-labels"], writes=True
    ),
    "merge classes": Feature(
        None,
        lambda c, b: c.merge_classes([b.first_class], into=b.last_class),
        ["merge-classes", "{first_class}", "--into={last_class}"],
        writes=True,
    ),
    "compact": Feature(None, lambda c, b: c.compact_database(), ["compact-database"], writes=True),
    "relabel one": Feature(
        None, lambda c, b: c.relabel({b.id: "new"}), ["relabel", "{id}=new"], writes=True
    ),
    "remove one": Feature(None, lambda c, b: c.remove(b.id), ["remove", "{id}"], writes=True),
    "report": Feature(
        None,
        lambda c, b: c.report(f"{b.output_path}.html"),
        ["report", "{output_path}.html"],
        writes=True,
    ),
    "drift": Feature(
        "FROM detect_drift('split')",
        lambda c, b: c.detect_drift("split"),
        ["detect-drift", "split"],
    ),
    "predict, `min_precision`": Feature(
        "SELECT max(class) FROM classify('documents', 'routed', min_precision := 0.8)",
        lambda c, b: c.model("routed").predict(b.source, min_precision=0.8),
        ["predict", "{source}", "--model=routed", "--min-precision=0.8", "--format=csv"],
    ),
    "precision and coverage": Feature(
        "FROM precision_coverage",
        lambda c, b: c.sql("FROM precision_coverage"),
        ["sql", "FROM precision_coverage"],
        "precision_coverage",
    ),
    "evaluate new rows": Feature(
        None, lambda c, b: c.model().evaluate(b.new_rows), ["evaluate", "{new_rows}"]
    ),
    "compare models": Feature(
        None,
        lambda c, b: c.compare_models("default", "routed"),
        ["compare-models", "default", "routed"],
    ),
    "suggest merges": Feature(
        "FROM merge_suggestions",
        lambda c, b: c.model().suggest_merges(),
        ["suggest-merges"],
        "merge_suggestions",
    ),
    "select for labeling": Feature(
        None,
        lambda c, b: c.model("routed").select_for_labeling(),
        ["select-for-labeling", "--model=routed"],
    ),
    "train, `rfe`": Feature(
        None, lambda c, b: c.train(selector="rfe"), ["train", "--selector=rfe"], writes=True
    ),
    "train, `cmim`": Feature(
        None, lambda c, b: c.train(selector="cmim"), ["train", "--selector=cmim"], writes=True
    ),
    "tune, 10 s budget": Feature(
        None, lambda c, b: c.tune(seconds=10), ["tune", "--seconds=10"], writes=True
    ),
    "export": Feature(
        None, lambda c, b: c.model().export(b.output_path), ["export", "{output_path}"]
    ),
    "publish": Feature(
        None, lambda c, b: c.publish(f"{b.output_path}.db"), ["publish", "{output_path}.db"]
    ),
}


class Benchmark:
    def __init__(self, source, directory, memory_limit):
        self.source, self.output_path, self.memory_limit = source, directory / "out", memory_limit
        self.path, self.copy_path = directory / "corpus.duckdb", directory / "copy.duckdb"
        self.peak_rss_by_feature = {}
        with fsel_sql.connect(self.path, memory_limit=memory_limit) as corpus:
            corpus.load(source)
            query = "SELECT text || ' again' AS text, class AS label FROM documents"
            new_rows = corpus.sql(f"{query} JOIN labels USING (doc) ORDER BY hash(doc) LIMIT 500")
            self.new_rows = directory / "new.parquet"
            pq.write_table(new_rows, self.new_rows)
            self.one_row = directory / "one.parquet"
            pq.write_table(new_rows[:1], self.one_row)
            corpus.load(new_rows, label="")
            corpus.train()
            corpus.train(name="routed", calibrate=True)
            self.term = corpus.top_terms(k=1)["term"][0].as_py()
            self.first_class, *_, self.last_class = corpus.sql("FROM classes")["class"].to_pylist()
            self.id = corpus.sql("SELECT min(id) FROM documents")[0][0].as_py()

    def measure_feature(self, name):
        feature = FEATURES[name]
        timers = [
            feature.shell and self._time_shell,
            self._time_python,
            self._time_command,
            feature.view and self._time_view,
        ]
        return " · ".join(
            measure_median(partial(timer, name)) if timer else "–" for timer in timers
        ).rstrip(" ·–")

    def measure_analysis(self):
        """`fsel analyze` takes no database, and has no other interface."""

        def time_command():
            self.copy_path.unlink(missing_ok=True)
            command = BIN_DIRECTORY / "fsel", "analyze", self.source, f"--output={self.copy_path}"
            return self._time_process("analyze", *command)

        return f"– · – · {measure_median(time_command)}"

    def measure_macro_script(self):
        """The command exports the script, and the shell runs it on the source, with no database."""
        export_command = BIN_DIRECTORY / "fsel", "export-macros"
        script_path = self.output_path.with_suffix(".sql")
        script_path.write_bytes(subprocess.check_output(export_command))
        query = f"""CREATE TEMP VIEW texts AS FROM '{self.source}';
            CREATE TEMP TABLE term_counts AS FROM count_terms('texts'); FROM top_terms()"""
        shell_command = BIN_DIRECTORY / "duckdb", "-bail", "-init", script_path, ":memory:", query
        return " · – · ".join(
            measure_median(partial(self._time_process, "export-macros", *command))
            for command in (shell_command, export_command)
        )

    def _prepare_database(self, name):
        self.copy_path.unlink(missing_ok=True)
        if name == "load":
            return self.copy_path
        return shutil.copy(self.path, self.copy_path) if FEATURES[name].writes else self.path

    def _time_shell(self, name):
        limit = f"SET memory_limit = '{self.memory_limit}';" * bool(self.memory_limit)
        query = limit + FEATURES[name].shell.format(**vars(self))
        return self._time_process(
            name, BIN_DIRECTORY / "duckdb", "-readonly", "-csv", self.path, query
        )

    def _time_command(self, name):
        subcommand, *arguments = (
            argument.format(**vars(self)) for argument in FEATURES[name].command
        )
        arguments += [f"--memory-limit={self.memory_limit}"] * bool(self.memory_limit)
        return self._time_process(
            name, BIN_DIRECTORY / "fsel", subcommand, self._prepare_database(name), *arguments
        )

    def _time_process(self, name, *command):
        result = processes.measure_process(*command)
        for error_text, cell_text in EXPECTED_ERRORS.items():
            if result.exit_code and error_text.lower() in result.stderr.lower():
                return cell_text
        if result.exit_code:
            raise SystemExit(f"{self.source}, {name}: {result.stderr}")
        self.peak_rss_by_feature[name] = max(
            result.peak_rss_bytes, self.peak_rss_by_feature.get(name, 0)
        )
        return result.seconds

    def _time_python(self, name):
        return self._time_on_connection(name, lambda corpus: FEATURES[name].python(corpus, self))

    def _time_view(self, name):
        return self._time_on_connection(
            name, lambda corpus: corpus.sql(f"FROM {FEATURES[name].view}")
        )

    def _time_on_connection(self, name, operation):
        with fsel_sql.connect(
            self._prepare_database(name), memory_limit=self.memory_limit
        ) as corpus:
            start_time = time.perf_counter()
            try:
                operation(corpus)
            except fsel_sql.DatabaseError as error:
                if "Out of memory" not in str(error):
                    raise
                return "out of memory"
            return time.perf_counter() - start_time


def measure_median(measure):
    """Return the median in milliseconds, of up to MAX_ROUNDS runs within TIME_BUDGET_SECONDS."""
    times = []
    while len(times) < MAX_ROUNDS and sum(times) < TIME_BUDGET_SECONDS:
        if isinstance(seconds := measure(), str):
            return seconds
        times.append(seconds)
    return f"{float(f'{1000 * statistics.median(times):.2g}'):,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--memory-limit")
    parser.add_argument("--without", nargs="*", default=[], choices=FEATURES, metavar="FEATURE")
    arguments = parser.parse_args()

    startup_commands = {
        "import duckdb, pyarrow": [sys.executable, "-c", "import duckdb, pyarrow"],
        "import fsel_sql": [sys.executable, "-c", "import fsel_sql"],
        "fsel --help": [BIN_DIRECTORY / "fsel", "--help"],
    }
    rounds = [
        [processes.measure_process(*command).seconds for command in startup_commands.values()]
        for _ in range(7)
    ]
    for name, times in zip(startup_commands, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {format_duration(statistics.median(times))}")

    print("\nMilliseconds: shell · Python · command · view\n")
    print_header("", *(source.stem for source in arguments.corpora))
    with tempfile.TemporaryDirectory() as directory:
        benchmarks = [
            Benchmark(source, Path(tempfile.mkdtemp(dir=directory)), arguments.memory_limit)
            for source in arguments.corpora
        ]
        print_row("analyze", *(benchmark.measure_analysis() for benchmark in benchmarks))
        print_row("export-macros", *(benchmark.measure_macro_script() for benchmark in benchmarks))
        for name in FEATURES:
            if name not in arguments.without:
                print_row(name, *(benchmark.measure_feature(name) for benchmark in benchmarks))
        largest_peaks = (
            max(benchmark.peak_rss_by_feature.items(), key=lambda peak: peak[1])
            for benchmark in benchmarks
        )
        print_row("Peak memory", *(f"{peak / 1e9:.2f} GB ({name})" for name, peak in largest_peaks))
        print_row(
            "File", *(f"{benchmark.path.stat().st_size / 1e6:,.0f} MB" for benchmark in benchmarks)
        )


if __name__ == "__main__":
    main()
