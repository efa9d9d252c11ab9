"""Run the fsel command in the test's process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest import mock

import pytest

from fsel_sql.cli import main


def run_fsel(*arguments, stdin="", exit_code=0):
    """Run the command in this process, and check its exit code."""
    stdout, stderr = io.StringIO(), io.StringIO()
    with (
        mock.patch("sys.argv", ["fsel", *map(str, arguments)]),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as exit_info,
    ):
        main()
    assert (exit_info.value.code or 0) == exit_code, stderr.getvalue()
    return SimpleNamespace(stdout=stdout.getvalue(), stderr=stderr.getvalue())


def fetch_json_rows(*arguments, **options):
    output = run_fsel(*arguments, "--format", "json", **options).stdout
    return [tuple(row.values()) for row in json.loads(output)]
