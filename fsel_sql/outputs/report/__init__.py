"""One HTML page on a corpus and a model, which works offline."""

from fsel_sql.outputs.report.contributions import is_small_corpus
from fsel_sql.outputs.report.writing import check_report_path, is_report, write_report

__all__ = ["check_report_path", "is_report", "is_small_corpus", "write_report"]
