"""Commands that score and select terms."""

from typing import Any

import click

from fsel_sql.api.corpus import Corpus
from fsel_sql.cli.commands import database_command, is_writable, mirror_method
from fsel_sql.cli.output import print_note

extract_keywords = mirror_method(Corpus.extract_keywords, writes=is_writable)
compare_classes = mirror_method(Corpus.compare_classes)
detect_drift = mirror_method(Corpus.detect_drift)
terms = mirror_method(Corpus.top_terms, "terms")
scores = mirror_method(Corpus.scores)
select = mirror_method(Corpus.select_terms, "select")
significance = mirror_method(Corpus.significance)
concordance = mirror_method(Corpus.concordance)
term_profile = mirror_method(Corpus.term_profile)
feature_space = mirror_method(Corpus.feature_space)
vanishing_terms = mirror_method(Corpus.vanishing_terms)
stability = mirror_method(Corpus.stability)


@database_command(Corpus.add_metric, writes=True, prints=False)
@click.argument("name")
@click.argument("sql_expression")
def add_metric(corpus: Corpus, **values: Any) -> None:
    """Store a metric of your own, such as 'A / (A + B)'."""
    corpus.add_metric(**values)
    print_note(f"Added the metric {values['name']}.")
