"""Count a DataFrame on the cluster, and add its cube to the file."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as f

from fsel_sql.core.errors import SourceError, format_values
from fsel_sql.documents.editing import check_class_count
from fsel_sql.documents.labels import LabelFormat
from fsel_sql.documents.loading import LoadReport
from fsel_sql.sources import SourceOptions
from fsel_sql.sources.columns import Roles
from fsel_sql.spark import columns, labels, partitions
from fsel_sql.spark.cluster import map_batches
from fsel_sql.spark.documents import IS_TEST, CountedDocuments, select_training_rows
from fsel_sql.storage.store import Store

SOURCE_NAME = "DataFrame"
ROWS_PER_FETCH = 10_000_000  # about half of the default spark.driver.maxResultSize
MAX_UNSHUFFLED_POSTINGS = ROWS_PER_FETCH


def load_frame(
    store: Store,
    documents: CountedDocuments,
    frame: DataFrame,
    options: SourceOptions,
    label_separator: str | None,
) -> LoadReport:
    stored = documents.read_all()
    roles, notes = columns.find_roles(frame, options), list[str]()
    with ThreadPoolExecutor(1) as pool:
        schema_future = pool.submit(store.sync_schema)  # concurrently with the cluster's counting
        # The source is read once: evaluated again, it could give other rows than the cube has.
        counted = _count_terms(store, frame, roles).localCheckpoint()
    schema_future.result()
    classes = _list_classes(stored)
    label_format = LabelFormat(roles["label"], separator=label_separator)
    mapping = labels.read_label_mapping(counted, label_format, classes, notes)
    check_class_count(
        class_count := len({*classes, *pc.list_flatten(mapping["labels"]).to_pylist()})
    )
    counted = added = _assign_labels(counted, mapping)
    summary = _summarise_documents(counted)
    if not (row_count := summary["added"]):
        raise SourceError(f"{SOURCE_NAME}: it has no rows.")
    if summary["repeated_ids"] or stored is not None:
        added = _drop_known_rows(counted, stored)
        summary = _summarise_documents(added)
    del summary["repeated_ids"]
    posting_count = summary.pop("postings")
    if summary["train"]:
        _store_cube(store, added, posting_count)
    if summary["added"]:
        if store.settings.stem:
            _store_spellings(store, counted)
        documents.add_load(added.drop("spellings"))
    return LoadReport(
        source=SOURCE_NAME,
        rows=row_count,
        replaced=0,
        skipped=row_count - summary["added"],
        classes=class_count,
        notes=tuple(notes),
        **summary,
    )


def _count_terms(store: Store, frame: DataFrame, roles: Roles) -> DataFrame:
    selected, options = columns.select_roles(frame, roles)
    extra_names = sorted(set(frame.columns).difference(*roles.values()))
    if extra_names and not roles["id"]:  # they distinguish rows with the same text
        selected["others"] = f.md5(f.to_json(f.struct(*map(columns.quote_column, extra_names))))
    rows = columns.select_columns(frame, selected)
    return map_batches(
        rows,
        partitions.count_terms,
        partitions.COUNTED_SCHEMA,
        (store.settings, {}),
        options=options,
    )


def _assign_labels(counted: DataFrame, mapping: pa.Table) -> DataFrame:
    """Return `counted` in the columns of STORED_SCHEMA, and its spellings."""
    return labels.join_labels(counted, mapping).selectExpr(
        "id",
        "md5(concat_ws('|', text_digest, labels, digest_suffix)) AS digest",
        "text_hash",
        "labels",
        "size(labels) > 0 AND NOT is_test AS trains",
        *("is_validation", "tokens", "terms", "tf", "spellings"),
    )


def _summarise_documents(documents: DataFrame) -> dict[str, Any]:
    is_labelled, is_training = f.size("labels") > 0, f.col("trains")
    (row,) = documents.agg(
        f.count("*").alias("added"),
        f.count_if(is_training).alias("train"),
        f.count_if(f.expr(IS_TEST)).alias("test"),
        f.count_if(is_labelled & f.col("is_validation")).alias("validation"),
        f.count_if(~is_labelled).alias("unlabelled"),
        f.count_if(f.col("tokens") == 0).alias("empty"),
        (f.count("text_hash") - f.count_distinct("text_hash")).alias("duplicates"),
        (f.count("id") - f.count_distinct("id")).alias("repeated_ids"),
        f.sum(f.when(is_training, f.size("tf"))).alias("postings"),
    ).collect()
    return dict(row.asDict())


def _list_classes(stored: DataFrame | None) -> list[str]:
    """Unlike the file's classes, these include those of test documents only."""
    if stored is None:
        return []
    return [name for (name,) in stored.select(f.explode("labels")).distinct().collect()]


def _drop_known_rows(counted: DataFrame, stored: DataFrame | None) -> DataFrame:
    """A row without an id is identified by its digest and its occurrence number."""
    stored = counted.limit(0) if stored is None else stored
    digests = counted.select("id", "digest").union(stored.select("id", "digest")).dropna()
    by_id = digests.groupBy("id").agg((f.min("digest") != f.max("digest")).alias("has_conflict"))
    if ids := [row.id for row in by_id.where("has_conflict").sort("id").take(3)]:
        raise SourceError(
            f"{SOURCE_NAME}: different rows share an id, here or with an earlier load, such as "
            f"{format_values(ids)}. Make the ids unique, put a document's labels in one row, or "
            "pass id=''. Spark cannot replace a document: load into a new file."
        )
    key = f.concat_ws("|", "digest", "id")
    stored_counts = stored.groupBy(key.alias("key")).agg(f.count("*").alias("stored_count"))
    occurrence = f.row_number().over(Window.partitionBy("key").orderBy("digest"))
    return (
        counted.withColumn("key", key)
        .withColumn("occurrence", occurrence)
        .join(stored_counts, "key", "left")
        .where("occurrence > coalesce(stored_count, 0) AND (id IS NULL OR occurrence = 1)")
        .select(*counted.columns)
        .localCheckpoint()
    )


def _store_cube(store: Store, added: DataFrame, posting_count: int) -> None:
    rows = select_training_rows(added)
    cube = map_batches(rows, partitions.count_cube, partitions.CUBE_SCHEMA, (store.settings, {}))
    fetch_count = 1
    # DuckDB sums small cubes faster than a shuffle does. A large one exceeds one fetch.
    if posting_count > MAX_UNSHUFFLED_POSTINGS:
        totals = [f.sum(name).alias(name) for name in ("docs", "first_docs")]
        cube = cube.groupBy("term", "class", "tf").agg(*totals).localCheckpoint()
        fetch_count += cube.count() // ROWS_PER_FETCH
    with store.reserve_temp_tables("cube") as tables:
        fetched = tables.create_table("fetched", "spark/steps/declare_cube")
        for index in range(fetch_count):
            is_in_part = f.pmod(f.xxhash64("term"), fetch_count) == index
            store.append(fetched, (cube.where(is_in_part) if fetch_count > 1 else cube).toArrow())
        store.run("spark/steps/store_names", fetched=fetched)
        merged = tables.create_table("merged", "spark/steps/merge_cubes", fetched=fetched)
        store.run("spark/steps/replace_cube", merged=merged)


def _store_spellings(store: Store, counted: DataFrame) -> None:
    words = counted.select(f.inline("spellings")).groupBy("stem", "word")
    store.append("fsel_spellings", words.agg(f.sum("occurrences").alias("occurrences")).toArrow())
