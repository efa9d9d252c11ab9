"""Concordances, term profiles, stability and the effect of the threshold `n`."""

import pytest
from conftest import approximate_rows, to_tuples
from reference_scores import Reference

import fsel_sql


@pytest.fixture(scope="module")
def concordance_corpus():
    with fsel_sql.connect() as corpus:
        rows = [
            ("1", ["billing"], "Refunded? No: my REFUND is late,\nso refund it."),
            ("2", ["billing", "tech"], "The refund page crashes"),
            ("3", [], "Refund"),
            ("4", ["tech"], "我的发票抬头写错了 (a+b)"),
            ("5", ["tech"], "Nothing was refunded"),
        ]
        names = ("id", "label", "text")
        corpus.load([dict(zip(names, row, strict=True)) for row in rows], ngrams=(1, 2))
        yield corpus


REFUND_MATCHES = [
    ("1", "billing", 2, "o: my ", "REFUND", " is la"),
    ("2", "billing", 1, "The ", "refund", " page "),
    ("2", "tech", 1, "The ", "refund", " page "),
    ("3", None, 1, "", "Refund", ""),
]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("refund", REFUND_MATCHES),
        (" Ｒefund ", REFUND_MATCHES),
        ("late so", [("1", "billing", 1, "ND is ", "late,\nso", " refun")]),
        ("发票", [("4", "tech", 1, "我的", "发票", "抬头写错了 ")]),
        ("a b", [("4", "tech", 1, "头写错了 (", "a+b", ")")]),
        ("fund", []),
        (".*", []),
        ("'; DROP TABLE x; --", []),
    ],
)
def test_concordance_returns_matches_with_context(concordance_corpus, term, expected):
    result_table = concordance_corpus.concordance(term, width=6)
    assert to_tuples(result_table, "id", "class", "tf", "before", "hit", "after") == expected


def test_term_profile_matches_reference(random_corpus):
    corpus, rows = random_corpus
    term = Reference(rows, 4).terms[0]
    expected = [
        (n, *row)
        for n in range(1, 21)
        for row in Reference(rows, n).compute_scores("ig")
        if row[0] == term
    ]
    result_table = corpus.term_profile(term.upper(), "ig")
    assert sorted(to_tuples(result_table)) == approximate_rows(sorted(expected))
    assert corpus.term_profile("unseen").num_rows == 0


def test_feature_space_matches_reference(random_corpus):
    corpus, rows = random_corpus
    expected = []
    for n in range(1, 21):
        reference = Reference(rows, n)
        terms = reference.terms
        share = len(terms) / len(reference.vocabulary)
        expected.append((n, len(terms), share, sum(map(reference.get_document_frequency, terms))))
    assert to_tuples(corpus.feature_space()) == approximate_rows(expected)
    assert to_tuples(corpus.sql("FROM feature_space")) == approximate_rows(expected)


def test_vanishing_terms_match_reference(random_corpus):
    corpus, rows = random_corpus
    retained_pairs = {row[:2] for row in Reference(rows, 3).select_top_terms("chi2", 4)}
    expected = [
        row[:4]
        for row in Reference(rows).select_top_terms("chi2", 4)
        if row[:2] not in retained_pairs
    ]
    assert expected
    result_table = corpus.vanishing_terms(k=4, n=3)
    assert to_tuples(result_table, "term", "class", "score", "rank") == approximate_rows(expected)


def test_vanishing_terms_include_boilerplate(tickets):
    """Three billing tickets end in `footer`, and none repeats it."""
    columns = ("term", "class", "class_docs", "rank_at_n", "class_docs_at_n")
    assert ("footer", "billing", 3, None, 0) in to_tuples(tickets.vanishing_terms(), *columns)
    assert "refund" not in tickets.vanishing_terms()["term"].to_pylist()


@pytest.mark.parametrize(
    ("options", "filters"),
    [({"metric": "chi2"}, {}), ({"metric": "ig", "policy": "mean"}, {"min_df": 2})],
)
def test_stability_with_one_document_per_fold_equals_leave_one_out(
    four_document_corpus, options, filters
):
    texts = four_document_corpus.sql(
        "SELECT [class] AS label, text FROM documents JOIN labels USING (doc)"
    )
    rows = texts.to_pylist()

    def select_top_three(rows):
        return Reference(rows).select_terms(**options, **filters)[:3]

    fold_selections = [
        term for row in rows for term, _, _ in select_top_three([r for r in rows if r is not row])
    ]
    expected = [
        (*row, fold_selections.count(row[0]), fold_selections.count(row[0]) / 4)
        for row in select_top_three(rows)
    ]
    assert to_tuples(
        four_document_corpus.stability(k=3, folds=4, **options, **filters)
    ) == approximate_rows(expected)


def test_single_document_term_is_unselected_in_its_held_out_fold(tickets):
    """At n = 3, `refund`, `crash`, `late` and `parcel` are each present in one ticket."""
    result_table = tickets.stability(n=3, folds=3)
    assert sorted(
        to_tuples(result_table, "term", "folds_selected", "stability")
    ) == approximate_rows([(term, 2, 2 / 3) for term in ("crash", "late", "parcel", "refund")])


def test_stem_is_displayed_as_most_frequent_spelling(create_corpus):
    texts = ["Charges charged, charges apply", "the delivery deliveries"]
    corpus = create_corpus({"label": ["a", "b"], "text": texts}, stem=True, ngrams=(1, 2))
    stems, words = (
        corpus.select_terms(spelled=is_spelled)["term"].to_pylist() for is_spelled in (False, True)
    )
    spellings = dict(zip(stems, words, strict=True))
    assert spellings["charg"] == "charges"
    assert spellings["charg appli"] == "charges apply"
    assert spellings["deliveri"] == "deliveries"  # ties break alphabetically
    assert to_tuples(corpus.concordance("charg"), "tf", "hit") == [(3, "Charges")]

    spelling_query = "SELECT spelling('charg'), spelling('unknown')"
    corpus.load([{"id": "new", "label": "a", "text": "charging charging charging"}])
    assert to_tuples(corpus.sql(spelling_query)) == [("charging", "unknown")]
    corpus.remove(["new"])
    assert to_tuples(corpus.sql(spelling_query)) == [("charges", "unknown")]
