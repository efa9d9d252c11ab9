"""Run each page's examples in order, in an empty directory with `examples/`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CODE_BLOCK_PATTERN = re.compile(r"^```(sh|python|sql)\n(.*?)^```", re.M | re.S)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# tests_engines runs the examples of spark.md, which need a Spark session.
RUNNABLE_PAGES = [
    p for p in PAGES if p.name != "spark.md" and CODE_BLOCK_PATTERN.search(p.read_text("utf-8"))
]


@pytest.mark.parametrize("page", RUNNABLE_PAGES, ids=lambda page: page.name)
def test_documentation_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # Consecutive Python blocks run as one script, so they share variables.
    scripts = []
    for language, code in CODE_BLOCK_PATTERN.findall(page.read_text("utf-8")):
        if "venv" in code:  # the README's set-up, which .ci/run follows
            continue
        if scripts and scripts[-1][0] == language == "python":
            code = scripts.pop()[1] + code
        scripts.append((language, code))
    for language, code in scripts:
        command = {
            "sh": ["bash", "-euo", "pipefail", "-c", code],
            "python": [sys.executable, "-c", code],
            "sql": ["duckdb", "-readonly", "-bail", "-csv", "tickets.duckdb", "-c", code],
        }[language]
        process = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | {"PATH": search_path},
            capture_output=True,
            text=True,
        )
        assert process.returncode == 0, f"{code}\n{process.stderr}"
        assert language != "sql" or len(process.stdout.splitlines()) > 1, f"No rows from {code}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in headings
            ]
