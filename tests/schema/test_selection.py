"""Term selection: policies, ties, filters and shares."""

import math

import pytest
from conftest import approximate_rows, get_values_by_term, to_tuples
from reference_scores import CONTINGENCY_METRICS, METRICS, POLICIES, Reference

FILTERS = [
    {"min_df": 6},
    {"exclude": ["w1", "w5", "w9", "always", "absent"]},
    {"min_difference": 0.5},
    {"min_df": 3, "exclude": ["w2", "w3"], "min_difference": 0.3},
]


def assert_selection_matches(corpus, reference, metric, policy, options, filters):
    selection = corpus.select_terms(metric, policy=policy, **options, **filters)
    if policy == "round_robin":
        expected = reference.select_round_robin(metric, **filters)
        assert to_tuples(selection, "rank", "term") == list(enumerate(expected, 1)), (
            metric,
            options,
        )
        assert all(math.isfinite(score) for score in selection["score"].to_pylist())
    else:
        expected = reference.select_terms(metric, policy, **filters)
        assert to_tuples(selection) == approximate_rows(expected), (metric, policy, options)


def test_information_gain_is_in_bits(four_document_corpus):
    selection = get_values_by_term(four_document_corpus.select_terms("ig"))
    assert (selection["refund"], selection["late"]) == pytest.approx((1, 0.311278), abs=1e-6)


def test_weighted_df_equals_document_fraction(four_document_corpus):
    assert to_tuples(
        four_document_corpus.select_terms("df", policy="weighted")
    ) == approximate_rows(
        [
            ("crash", 0.5, 1),
            ("please", 0.5, 2),
            ("refund", 0.5, 3),
            ("late", 0.25, 4),
            ("login", 0.25, 5),
        ]
    )


def test_ties_break_by_document_frequency_then_term(four_document_corpus):
    """Every term but `please` has one bit of pointwise information."""
    expected = ["crash", "refund", "late", "login", "please"]
    assert four_document_corpus.select_terms("mi")["term"].to_pylist() == expected
    assert (
        four_document_corpus.select_terms("mi", policy="round_robin")["term"].to_pylist()
        == expected
    )


@pytest.mark.parametrize("policy", POLICIES)
def test_policies_match_reference(random_corpus, policy, request):
    """Each corpus tests a third of the metrics; together they cover all metric-policy pairs."""
    corpus, rows = random_corpus
    seed, *_ = request.node.callspec.params["random_corpus"]
    offset = seed + POLICIES.index(policy)
    for index, metric in enumerate(list(METRICS)[offset % 3 :: 3], offset):
        options = {
            "n": 1 + index % 3,
            "basis": "tf" if metric in CONTINGENCY_METRICS and index % 2 else "df",
        }
        assert_selection_matches(corpus, Reference(rows, **options), metric, policy, options, {})


@pytest.mark.parametrize("filters", FILTERS, ids="+".join)
def test_filters_apply_before_ranking(random_corpus, filters):
    corpus, rows = random_corpus
    reference = Reference(rows)
    assert 0 < len(reference.filter_terms(**filters)) < len(reference.terms)
    # Dropping a term must not change the class's length in tdfs, nor V in cmfs.
    assert to_tuples(corpus.scores("tdfs", **filters)) == approximate_rows(
        reference.compute_scores("tdfs", **filters)
    )
    expected_top_terms = reference.select_top_terms("cmfs", 3, **filters)
    assert to_tuples(corpus.top_terms("cmfs", 3, **filters)) == approximate_rows(expected_top_terms)
    assert_selection_matches(corpus, reference, "chi2", "round_robin", {}, filters)
    options = {"n": 2, "basis": "tf"}
    assert_selection_matches(corpus, Reference(rows, **options), "ig", "sum", options, filters)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"k": 1}, ["crash"]),
        ({"k": 99}, ["crash", "refund", "late", "login", "please"]),
        ({"k": 2, "exclude": "crash"}, ["refund", "late"]),
        ({"k": 2, "exclude": ("Crash", "ＬＡＴＥ")}, ["refund", "login"]),
        ({"k": 2, "exclude": []}, ["crash", "refund"]),
        ({"k": 3, "min_df": 2}, ["crash", "refund", "please"]),
        ({"min_df": 3}, []),
        ({"min_difference": 0.5}, ["crash", "refund", "late", "login"]),
        ({"min_difference": 0.51}, ["crash", "refund"]),
        ({"share": 0.6}, ["crash", "refund", "late"]),
        ({"share": 0.01}, ["crash"]),
        ({"share": 0.4, "exclude": "crash"}, ["refund", "late"]),
        ({"n": 2}, ["refund"]),
        ({"n": 3}, []),
    ],
    ids=str,
)
def test_limits_and_filters_select_expected_terms(four_document_corpus, options, expected):
    assert to_tuples(four_document_corpus.select_terms(**options), "rank", "term") == list(
        enumerate(expected, 1)
    )


@pytest.mark.parametrize("policy", ["max", "sum", "round_robin"])
def test_k_and_share_select_ranking_prefix(random_corpus, policy):
    corpus, rows = random_corpus
    reference = Reference(rows)
    expected = (
        reference.select_round_robin("mi")
        if policy == "round_robin"
        else [term for term, _, _ in reference.select_terms("mi", policy)]
    )
    quarter_term_count = math.ceil(len(reference.vocabulary) / 4)
    for limit, size in [({"k": 7}, 7), ({"share": 0.25}, quarter_term_count)]:
        selection = corpus.select_terms("mi", policy=policy, **limit)
        assert selection["term"].to_pylist() == expected[:size]


def test_default_selection_size_is_1000(create_corpus):
    words = [f"w{number:04}" for number in range(1200)]
    corpus = create_corpus({"label": ["a", "b"], "text": [" ".join(words), ""]})
    assert corpus.select_terms()["term"].to_pylist() == words[:1000]
    assert corpus.select_terms(share=1)["term"].to_pylist() == words
    assert corpus.top_terms()["term"].to_pylist() == words[:20]
