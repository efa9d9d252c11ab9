"""Baseline implementations with scikit-learn, jieba and fastText."""

import re
import tempfile
from functools import partial
from multiprocessing import get_context

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse
from scipy.special import xlogy
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.model_selection import KFold, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

CORE_COUNT = 2
WORD_PATTERN = r"[^\W_]+"
# With fsel-sql's rules for apostrophes and decimals, where results must be equal.
CONNECTED_WORD_PATTERN = (
    r"[^\W_]+(?:(?:(?<=[a-z])'(?=[bcdfgj-np-tvwxz])|(?<=\d)[.,](?=\d))[^\W_]+)*"
)
FULL_TO_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def create_vectorizer(token_pattern=WORD_PATTERN, **options):
    return CountVectorizer(token_pattern=token_pattern, **options)


def create_svm_steps(k=None):
    selection = [SelectKBest(chi2, k=k)] if k else []
    return [*selection, TfidfTransformer(sublinear_tf=True), LinearSVC(class_weight="balanced")]


def create_svm_pipeline(k=None, token_pattern=WORD_PATTERN):
    return make_pipeline(create_vectorizer(token_pattern), *create_svm_steps(k))


def create_ngram_pipeline(is_chinese=False):
    """Word and character n-grams with a linear SVM. Its input is raw text."""
    words = {"ngram_range": (1, 2)}
    characters = {"analyzer": "char_wb", "ngram_range": (2, 5)}
    if is_chinese:
        words |= {"preprocessor": partial(segment_text, "rjieba"), "token_pattern": WORD_PATTERN}
        characters = {"analyzer": "char", "ngram_range": (1, 2)}
    vectorizers = [TfidfVectorizer(sublinear_tf=True, **options) for options in (words, characters)]
    return make_pipeline(make_union(*vectorizers), LinearSVC(class_weight="balanced"))


def predict_labels(train, labels, test):
    """Return an indicator matrix. Each class's threshold has the best F1 on held-out folds."""
    vectorizer = TfidfVectorizer(token_pattern=WORD_PATTERN, sublinear_tf=True)
    vectors = vectorizer.fit_transform(train)
    classifier = OneVsRestClassifier(LinearSVC(class_weight="balanced"))

    def score_fold(fitted, held_out):
        return clone(classifier).fit(vectors[fitted], labels[fitted]).decision_function(held_out)

    folds = list(KFold(5, shuffle=True, random_state=0).split(vectors))
    jobs = [(fitted, vectors[held_out]) for fitted, held_out in folds]
    *fold_scores, test_scores = Parallel(CORE_COUNT)(
        delayed(score_fold)(*job) for job in [*jobs, (slice(None), vectorizer.transform(test))]
    )
    scores, truth = np.vstack(fold_scores), labels[np.concatenate([fold[1] for fold in folds])]
    thresholds = []
    for column in range(labels.shape[1]):
        precision, recall, cuts = precision_recall_curve(truth[:, column], scores[:, column])
        f1 = precision * recall / np.maximum(precision + recall, 1e-12)
        thresholds.append(cuts[f1[:-1].argmax()] if truth[:, column].sum() >= 5 else 0)
    return test_scores >= thresholds


def segment_texts(texts, segmenter):
    with get_context("forkserver").Pool(CORE_COUNT) as pool:
        return pool.map(partial(segment_text, segmenter), texts, chunksize=100)


def segment_text(segmenter, text):
    module = __import__(segmenter)
    if segmenter == "jieba":
        module.setLogLevel("ERROR")
    return " ".join(module.cut(re.sub(r"[\W_]+", " ", text.translate(FULL_TO_HALF_WIDTH).lower())))


def compute_term_scores(counts, labels, metric, basis="df", n=1):
    """Rank the columns by chi2, mi or ig under its default policy; higher values are better."""
    classes, class_indices = np.unique(labels, return_inverse=True)
    membership = sparse.csr_array((np.ones(len(labels)), (class_indices, np.arange(len(labels)))))
    present = counts >= n
    a = (membership @ (counts.multiply(present) if basis == "tf" else present)).toarray()
    sizes = np.asarray(counts.sum(axis=1)).ravel() if basis == "tf" else np.ones(len(labels))
    in_class, total = (membership @ sizes).reshape(len(classes), 1), sizes.sum()
    used_columns = np.flatnonzero(a.any(axis=0))
    a = a[:, used_columns]
    with_term, c = a.sum(axis=0), in_class - a
    with np.errstate(all="ignore"):
        if metric == "chi2":
            marginal_product = with_term * (total - with_term) * in_class * (total - in_class)
            scores = (total * (a * total - with_term * in_class) ** 2 / marginal_product).max(
                axis=0
            )
        elif metric == "mi":
            scores = np.log2((a * total / (with_term * in_class)).max(axis=0))
        else:
            gain = xlogy(a, a * total / (with_term * in_class))
            gain += xlogy(c, c * total / ((total - with_term) * in_class))
            scores = gain.sum(axis=0) / total / np.log(2)
    # Ties go to the more frequent term, then to the earlier column.
    df = np.asarray(present.sum(axis=0)).ravel()[used_columns]
    order = np.lexsort((-df, -np.nan_to_num(scores).astype(np.float32)))
    sort_scores = np.zeros(counts.shape[1])
    sort_scores[used_columns[order]] = np.arange(len(used_columns), 0, -1)
    return sort_scores


def evaluate_selections(counts, labels, is_held_out, scorers, sizes):
    """Return naive Bayes' macro-F1 on one fold for each scorer and size, ranking once for all."""
    train, test = counts[~is_held_out], counts[is_held_out].tocsc()
    train_labels, train_columns, scores = labels[~is_held_out], train.tocsc(), []
    for scorer in scorers:
        sort_scores = scorer(train, train_labels)
        ranking = np.argsort(-sort_scores)[: np.count_nonzero(sort_scores)]
        for size in sizes:
            model = MultinomialNB().fit(train_columns[:, ranking[:size]], train_labels)
            predictions = model.predict(test[:, ranking[:size]])
            scores.append(f1_score(labels[is_held_out], predictions, average="macro"))
    return scores


def predict_with_fasttext(train, labels, test, **settings):
    import fasttext

    def normalize_text(text):
        return " ".join(re.findall(WORD_PATTERN, text.lower()))

    classes, class_indices = np.unique(labels, return_inverse=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        order = np.random.default_rng(0).permutation(len(train))
        file.writelines(
            f"__label__{class_indices[row]} {normalize_text(train[row])}\n" for row in order
        )
        file.flush()
        model = fasttext.train_supervised(file.name, thread=CORE_COUNT, verbose=0, **settings)
    predictions = model.predict([normalize_text(text) for text in test])[0]
    return classes[[int(top_labels[0].removeprefix("__label__")) for top_labels in predictions]]


def tune_fasttext(train, labels):
    """For single words and for pairs, double the epochs until validation macro-F1 stops rising."""
    texts, validation_texts, train_labels, validation_labels = train_test_split(
        train, labels, test_size=0.2, random_state=0
    )
    results = []
    for word_ngrams in (1, 2):
        previous_f1 = 0
        for epoch in (5, 10, 20, 40, 80, 160):
            settings = {"epoch": epoch, "lr": 1.0, "dim": 50, "wordNgrams": word_ngrams}
            predictions = predict_with_fasttext(texts, train_labels, validation_texts, **settings)
            if (
                f1 := f1_score(validation_labels, predictions, average="macro")
            ) < previous_f1 + 0.001:
                break
            results.append((previous_f1 := f1, settings))
    return max(results, key=lambda result: result[0])[1]
