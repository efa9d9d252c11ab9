"""Decode the data that a report embeds."""

import gzip
import json
import re
from base64 import b64decode

import pyarrow as pa


def read_embedded_json(path, element_id):
    html = path.read_text(encoding="utf-8")
    encoded_values = re.search(rf'<script id="{element_id}"[^>]*>([^<]*)', html)[1].split()
    return [json.loads(gzip.decompress(b64decode(value))) for value in encoded_values]


def read_report(path):
    """Return the page's data, with each table as rows, and `class_names` by class id."""
    (report,) = read_embedded_json(path, "data")
    for name, columns in report.pop("tables").items():
        report[name] = pa.table(columns).to_pylist()
    classes = report["classes"] + report["confused_classes"]
    report["class_names"] = {row["class_id"]: row["class"] for row in classes} | {None: None}
    report["vocabulary"] = [report["plotted_terms"], *read_embedded_json(path, "vocabulary")]
    return report
