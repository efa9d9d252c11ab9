"""Build one SQL script of temporary macros from the definitions that a database would hold."""

import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from graphlib import TopologicalSorter

from fsel_sql.db import definitions, sql_files
from fsel_sql.db.definitions import Definition
from fsel_sql.outputs.macro_script.training import TEMPLATES, render_training_macros
from fsel_sql.schema.catalog import render_views_and_macros
from fsel_sql.storage.store import Store
from fsel_sql.tokens import TokenSettings

PUBLIC_MACROS = (
    *("count_terms", "scores", "top_terms", "select_terms", "significance"),
    *("term_profile", "vanishing_terms", "feature_space", "train_model", "apply_model"),
)
# Read by computed names, which `_find_references` cannot see.
COMPUTED_NAMES = re.compile(r"fsel_formula_\w+|fsel_(cube|sizes|terms|classes|no_counts)")
REWRITES = {
    # DuckDB 1.4 binds a reference to this view even where it is unused.
    r"'term_counts'": "'fsel_no_counts'",
    r"\bsource := null": "source := 'term_counts'",
    "build the database with the chars tokenizer": "export the macros with --tokenizer chars",
    r"\bCREATE (OR REPLACE )?TEMP\b": "CREATE OR REPLACE TEMP",
    # The script must not hide the internal objects of a database that fsel-sql wrote.
    r"\bfsel_": "fsel_temp_",
}


def build_macro_script(settings: TokenSettings) -> str:
    available = {each.name: each for each in _render_definitions(settings) if each.kind != "VIEW"}
    roots = [
        name
        for name in available
        if name in PUBLIC_MACROS or name.startswith("score_") or COMPUTED_NAMES.fullmatch(name)
    ]
    statements = [
        f"-- {definition.comment}\n" + "\n".join(definition.temporary_statements).strip()
        for definition in _sort_with_dependencies(roots, available)
    ]
    script = "\n\n".join(statements)
    for pattern, replacement in REWRITES.items():
        script = re.sub(pattern, replacement, script)
    return f"{sql_files.read(TEMPLATES + 'header')}\n{script}\n"


def _render_definitions(settings: TokenSettings) -> list[Definition]:
    """Return those of an empty database, then the script's own, which replace any of their name."""
    with closing(Store(None)) as store, store.transaction(settings):
        state = store.fetch_row("storage/steps/read_state")
    return [
        *definitions.list_tables(),
        *render_views_and_macros(state, settings.get_sql_constants(), revision="temporary"),
        *(
            definitions.render_definition(TEMPLATES + name, {})
            for name in ("fsel_no_counts", "fsel_python_hint", "apply_model")
        ),
        *render_training_macros(),
    ]


def _sort_with_dependencies(
    roots: Iterable[str], available: Mapping[str, Definition]
) -> list[Definition]:
    """Return `roots` and the objects that they need, each after those that it references."""
    dependencies: dict[str, list[str]] = {}
    pending = list(roots)
    computed_names = [name for name in pending if COMPUTED_NAMES.fullmatch(name)]
    while pending:
        if (name := pending.pop()) not in dependencies:
            references = _find_references(available[name]) & available.keys() - {name}
            is_public = not name.startswith("fsel_")
            dependencies[name] = sorted(references) + computed_names * is_public
            pending += dependencies[name]
    return [available[name] for name in TopologicalSorter(dependencies).static_order()]


def _find_references(definition: Definition) -> set[str]:
    return set(re.findall(r"\bmain\.(\w+)", definition.statement + definition.post_create_sql))
