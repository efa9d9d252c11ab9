"""A command that needs a corpus says when it is given a published copy."""

import pytest
from command_line import run_fsel
from conftest import FOUR_DOCUMENTS

import fsel_sql


def test_published_copy_is_named_in_errors(four_document_corpus, tmp_path):
    four_document_corpus.publish(path := tmp_path / "copy.duckdb")
    for command in ("terms", "evaluate"):
        assert "is a published copy" in run_fsel(command, path, exit_code=1).stderr
    with fsel_sql.connect(path) as copy:
        for call in (copy.train, copy.model, lambda: copy.load(FOUR_DOCUMENTS)):
            with pytest.raises(fsel_sql.UsageError, match="is a published copy"):
                call()
        assert len(copy.sql("FROM classes")) == 2
