"""Store the best rows of `scores` and `term_scores`, ranked among the published terms.

Reading those views would count and sort every pair again for each metric. Here the pairs are
counted once, and each formula is evaluated once for both views.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from fsel_sql.core.progress import show_progress
from fsel_sql.db.appender import open_appender
from fsel_sql.db.database import TempTables
from fsel_sql.db.sql_files import SqlText
from fsel_sql.outputs.publishing.contents import STEPS, get_table_name
from fsel_sql.ranking.counts import VIEW_THRESHOLDS, PairCounts, ReadyCube
from fsel_sql.ranking.lists import Mask, rank_pairs, rank_terms
from fsel_sql.ranking.scoring import PairScorer, PairScores
from fsel_sql.storage.store import Store


def store_score_lists(store: Store, tables: TempTables, catalog: SqlText, k: int) -> None:
    """The rows are stored by metric, so that a filter on it skips the others."""
    if len((cube := ReadyCube(store)).classes) < 2:
        return
    scorer = PairScorer(counts := PairCounts(cube, VIEW_THRESHOLDS))
    public_ids = store.run(STEPS + "read_public_terms", tables=tables)["term_id"].to_numpy()
    is_public_column = np.isin(cube.terms["term_id"].to_numpy(), public_ids)[counts.column_terms]
    is_public_pair = is_public_column[counts.columns]

    def list_best_rows(scored: tuple[str, PairScores]) -> list[pa.Table]:
        metric, scores = scored
        best_terms = rank_terms(scores, cube.metrics[metric]["policy"], k, is_public_column)
        lists = _list_best_pairs(scores, k, is_public_pair), best_terms.drop_columns("term_id")
        return [rows.append_column("metric", pa.repeat(metric, len(rows))) for rows in lists]

    # This thread runs the queries, and another ranks meanwhile.
    for basis in ("df", "tf"):
        scorer.describe_pairs(basis)
    all_scores = ((metric, scorer.score(metric, "df")) for metric in cube.metrics)
    with (
        show_progress("Publishing scores", len(cube.metrics)) as advance,
        open_appender(store, get_table_name("scores"), catalog) as append_pairs,
        open_appender(store, get_table_name("term_scores"), catalog) as append_terms,
        ThreadPoolExecutor(1) as pool,
    ):
        for pairs, terms in pool.map(list_best_rows, all_scores, buffersize=1):
            append_pairs(pairs)
            append_terms(terms)
            advance(1)


def _list_best_pairs(scores: PairScores, k: int, is_public: Mask) -> pa.Table:
    counts, cube = scores.counts, scores.counts.cube
    pairs, list_indices, ranks = rank_pairs(scores, k, is_public)
    columns = counts.columns[pairs]
    return pa.table(
        {
            "n": np.array(VIEW_THRESHOLDS)[list_indices // len(cube.classes)],
            "term": cube.terms["term"].take(counts.column_terms[columns]),
            "class": cube.classes["class"].take(counts.class_indices[pairs]),
            "rank": ranks,
            "class_docs": counts.df_c[pairs].astype(np.int64),
            "other_docs": (counts.df[columns] - counts.df_c[pairs]).astype(np.int64),
            "score": scores.present[pairs],
            **{name: scores.describe_pairs()[name][pairs] for name in ("favours", "lift")},
        }
    )
