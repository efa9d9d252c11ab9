"""Store the rows of the keywords and boilerplate views, which otherwise compute them when read."""

from fsel_sql.storage.store import Store

STORED_KEYWORD_COUNT = 20  # for each class


def has_stored_keywords(store: Store) -> bool:
    return bool(store.fetch_row("keywords/steps/has_keywords")["has_keywords"])


def store_keywords(store: Store) -> None:
    """Extract and store both views in a transaction, unless the stored rows are current."""
    if has_stored_keywords(store):
        return
    with (
        store.keep_revision(),
        store.transaction(),
        store.reserve_temp_tables("extraction") as tables,
    ):
        labelled = tables.create_table("labels", "keywords/steps/list_labels")
        passages = tables.create_table(
            "passages", "keywords/steps/split_passages", labelled=labelled
        )
        store.run("keywords/steps/store_keywords", passages=passages, labelled=labelled)
