"""Write a linear model as plain tables and queries that run without fsel-sql."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from fsel_sql.core.errors import UsageError, check_choice
from fsel_sql.models.metadata import ModelMetadata
from fsel_sql.outputs.exporting import dialects, queries, text_counts
from fsel_sql.outputs.manifests import write_directory
from fsel_sql.storage.store import Store

PARTS = ("terms", "weights", "classes")


def export(store: Store, model: ModelMetadata, output_directory: Path, dialect: str) -> str:
    """Return a note on how to use the files, which is also the README.txt."""
    check_choice("dialect", dialect, list(dialects.ENGINES))
    if model.max_neighbors:
        raise UsageError(
            f"{model.config.classifier} keeps its training documents, and cannot be exported. "
            "Train a linear model: acs is the closest."
        )
    output_directory = output_directory.expanduser().resolve()
    with suppress(OSError):  # write_directory reports the cause
        output_directory.parent.mkdir(parents=True, exist_ok=True)
    with write_directory(output_directory, "export") as temporary_directory:
        names = {part: f"exported_{_to_identifier(model.name)}_{part}" for part in PARTS}
        tables = {
            part: store.run(f"outputs/exporting/steps/read_{part}", model_id=model.model_id)
            for part in PARTS
        }
        renderer = queries.QueryRenderer(store, model, names, tables, dialect)
        files = {
            "tables.sql": dialects.write_tables(
                dialect, names, tables, temporary_directory, output_directory
            ),
            "classify_counts.sql": renderer.render_counts_query(),
        }
        # N-gram features need no segmenter, whatever their script.
        segmented_terms = pa.table({"term": [""]}) if model.config.has_features else tables["terms"]
        unsupported_feature = text_counts.get_unsupported_feature(store.settings, segmented_terms)
        if not unsupported_feature:
            files["classify_texts.sql"] = renderer.render_texts_query()
        files["README.txt"] = _render_readme(
            model.name,
            output_directory,
            dialect,
            unsupported_feature,
            renderer.describe_unsupported_texts(),
        )
        for name, text in files.items():
            (temporary_directory / name).write_text(text + "\n", encoding="utf-8")
    return files["README.txt"]


def _to_identifier(model: str) -> str:
    """Return a name that needs no quotes in any engine, and differs between models."""
    if re.fullmatch(r"[a-z0-9_]{1,40}", model):
        return model
    plain = re.sub(r"[^a-z0-9]+", "_", model.lower())[:30].strip("_")
    return f"{plain}_{hashlib.sha1(model.encode()).hexdigest()[:6]}".lstrip("_")


def _render_readme(
    model: str,
    output_directory: Path,
    dialect: str,
    unsupported_feature: str | None,
    unsupported_texts: str,
) -> str:
    engine = dialects.ENGINES[dialect]
    lines = [
        f"Exported the model {model!r} for {engine.name} to {output_directory}.",
        f"tables.sql makes its tables: {engine.loading_instructions}.",
    ]
    if unsupported_feature:
        lines.append(f"There is no query over text: {engine.name} cannot {unsupported_feature}.")
    else:
        lines.append("classify_texts.sql classifies your table or view new_texts (id, text).")
        if unsupported_texts:
            lines.append(
                f"A text with {unsupported_texts} gets no class there, and its problem says so."
            )
    lines.append(
        "classify_counts.sql classifies new_counts (doc, term, tf), counted as the model counts."
    )
    return "\n".join(lines)
