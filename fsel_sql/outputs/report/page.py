"""Assemble the data, the scripts and the style into one HTML document."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

GENERATOR_TAG = '<meta name="generator" content="fsel-sql">'
ASSET_DIRECTORY = Path(__file__).parent / "assets"
IMPORT_STATEMENT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def render_page(
    data: Mapping[str, Any], vocabulary_blocks: Iterable[Mapping[str, Any]], max_bytes: int
) -> bytes:
    """Return the page, with as many leading `vocabulary_blocks` as fit in `max_bytes`.

    `data` is always included, so the result can exceed `max_bytes`.
    """
    script = bundle_scripts()
    template = Template(_read_asset("page.html"))
    values = {
        "generator": GENERATOR_TAG,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
        "title": escape(data["title"]),
        "style": _read_asset("page.css"),
        "data": _encode_json(data),
        "script": script,
    }
    remaining_bytes = max_bytes - len(template.substitute(values, vocabulary="").encode())
    encoded_blocks = []
    for encoded_block in map(_encode_json, vocabulary_blocks):
        remaining_bytes -= len(encoded_block) + 1
        if remaining_bytes < 0:
            break
        encoded_blocks.append(encoded_block)
    return template.substitute(values, vocabulary=" ".join(encoded_blocks)).encode()


@cache
def bundle_scripts() -> str:
    """Concatenate the modules in dependency order, as an inline script cannot import files.

    They then share one scope, so their top-level names must be unique.
    """
    sources = {path.name: _read_asset(path.name) for path in sorted(ASSET_DIRECTORY.glob("*.js"))}
    dependencies = {name: IMPORT_STATEMENT.findall(source) for name, source in sources.items()}
    module_names = TopologicalSorter(dependencies).static_order()
    return "\n".join(IMPORT_STATEMENT.sub("", sources[name]) for name in module_names)


def _encode_json(value: object) -> str:
    """Return gzipped JSON in base64, which keeps users' text away from the HTML parser."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return b64encode(gzip.compress(text.encode(), 4, mtime=0)).decode()


def _read_asset(name: str) -> str:
    return (ASSET_DIRECTORY / name).read_text(encoding="utf-8")
