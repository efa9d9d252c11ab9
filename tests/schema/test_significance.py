"""p-values, q-values and selection by false discovery rate, against SciPy."""

import pytest
from conftest import get_values_by_term, to_tuples
from reference_scores import Reference
from scipy import stats


def compute_p_and_q_values(reference, metric, **filters):
    """Every term is tested in every class, also in those that lack it."""
    pairs = [(term, c) for term in reference.filter_terms(**filters) for c in reference.classes]
    p_values = stats.chi2.sf([reference.compute_score(metric, *pair) for pair in pairs], 1)
    q_values = stats.false_discovery_control(p_values)
    return dict(zip(pairs, zip(p_values, q_values, strict=True), strict=True))


@pytest.mark.parametrize(
    ("metric", "n", "basis", "filters"),
    [
        ("chi2", 1, "df", {}),
        ("g2", 1, "df", {}),
        ("chi2", 2, "tf", {}),
        ("g2", 1, "tf", {"min_df": 4, "exclude": ["w1"]}),
    ],
)
def test_p_and_q_values_match_scipy(random_corpus, metric, n, basis, filters):
    corpus, rows = random_corpus
    reference = Reference(rows, n, basis)
    expected = compute_p_and_q_values(reference, metric, **filters)
    result_table = corpus.significance(metric, n, basis=basis, **filters)
    present_pairs = [pair for pair in expected if reference.pairs[pair].A]
    assert sorted(to_tuples(result_table, "term", "class")) == present_pairs
    for term, c, favours, *values in to_tuples(
        result_table, "term", "class", "favours", "p_value", "q_value"
    ):
        assert values == pytest.approx(expected[term, c], rel=1e-6, abs=0), (term, c)
        assert favours == (reference.pairs[term, c].cross > 0)


@pytest.mark.parametrize(("metric", "statistic"), [("chi2", "pearson"), ("g2", "log-likelihood")])
def test_extreme_tail_p_values_match_scipy(four_document_corpus, metric, statistic):
    """Term i is in i of the 700 documents of one class, and in none of the other's."""
    sizes = [*range(1, 40), *range(40, 700, 15)]
    result_table = four_document_corpus.sql(
        f"""
        WITH counts AS (
            SELECT size::VARCHAR AS term, 'a' AS class, doc, 1 AS tf
            FROM unnest({sizes}) AS sizes (size), range(700) AS docs (doc) WHERE doc < size
            UNION ALL
            SELECT null, if(doc < 700, 'a', 'b'), doc, 0 FROM range(1400) AS docs (doc)
        )
        FROM significance(metric := '{metric}', source := 'counts')
        """
    )
    expected = {
        str(size): stats.chi2_contingency(
            [[size, 0], [700 - size, 700]], correction=False, lambda_=statistic
        ).pvalue
        for size in sizes
    }
    assert any(0 < p < 1e-250 for p in expected.values())
    assert get_values_by_term(result_table, "p_value") == pytest.approx(
        expected, rel=1e-9, abs=1e-305
    )


@pytest.mark.parametrize(("metric", "fdr"), [("chi2", 0.05), ("g2", 0.3)])
def test_fdr_selects_the_terms_that_significantly_favour_a_class(random_corpus, metric, fdr):
    corpus, rows = random_corpus
    reference = Reference(rows)
    significant_terms = {
        term
        for (term, c), (_, q) in compute_p_and_q_values(reference, metric).items()
        if q <= fdr and reference.pairs[term, c].cross > 0
    }
    expected = [term for term, _, _ in reference.select_terms(metric) if term in significant_terms]
    assert 0 < len(expected) < len(reference.terms)
    result_table = corpus.select_terms(metric, fdr=fdr)
    assert to_tuples(result_table, "rank", "term") == list(enumerate(expected, 1))
    assert corpus.select_terms(metric, k=1, fdr=fdr)["term"].to_pylist() == expected[:1]


def test_fdr_selects_no_terms_for_four_documents(four_document_corpus):
    assert four_document_corpus.select_terms(fdr=0.05).num_rows == 0
    assert get_values_by_term(four_document_corpus.significance("chi2"), "p_value")[
        "please"
    ] == pytest.approx(1)
