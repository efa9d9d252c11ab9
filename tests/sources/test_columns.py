"""Finding the columns that play a role."""

import pytest

from fsel_sql.core.errors import SourceError
from fsel_sql.sources import SourceOptions
from fsel_sql.sources.columns import deduplicate_names, find_columns, find_split


def find_roles(columns, **options):
    roles = find_columns(columns, SourceOptions(**options))
    return {role: "+".join(names) for role, names in roles.items() if names}


@pytest.mark.parametrize(
    ("columns", "options", "expected"),
    [
        (["Doc_ID", " BODY ", "Class"], {}, {"id": "Doc_ID", "text": " BODY ", "label": "Class"}),
        (["编号", "内容", "类别"], {}, {"id": "编号", "text": "内容", "label": "类别"}),
        (["title", "text", "label", "topic"], {}, {"text": "text", "label": "label"}),
        (["A b", "c"], {"text": ["C", " a B "]}, {"text": "c+A b"}),
        (["text", "label", "id", "split"], {"label": "", "id": "", "split": ""}, {"text": "text"}),
        (["subject", "body"], {"label": "subject"}, {"text": "body", "label": "subject"}),
        (["text", "Labels", "Labels (2)"], {}, {"text": "text", "label": "Labels+Labels (2)"}),
        (["a", "a (2)", "b"], {"label": "A"}, {"label": "a+a (2)"}),
        (["cats.A", "cats.B", "cats2"], {"label": "cats"}, {"label": "cats.A+cats.B"}),
        (
            ["term", "class", "doc", "count"],
            {},
            {"term": "term", "label": "class", "id": "doc", "tf": "count"},
        ),
        (["term", "document", "tf"], {}, {"term": "term", "id": "document", "tf": "tf"}),
        (["term", "count", "text"], {}, {"text": "text"}),
    ],
)
def test_roles(columns, options, expected):
    assert find_roles(columns, **options) == expected


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        (["title", "body"], {}, r"text='title' or text='body' or text=\['title', 'body'\]"),
        (["text", "topic", "intent"], {}, "label='topic' or label='intent'"),
        (["text", "Text (2)"], {}, "text='text' or"),
        (["text", "label"], {"label": "kind"}, "no columns match label='kind'"),
    ],
)
def test_ambiguity_error_names_the_options(columns, options, cause):
    with pytest.raises(SourceError, match=cause):
        find_roles(columns, **options)


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("20news-bydate-train", "train"),
        ("data/TestSet.csv", "test"),
        ("validation-00000-of-00001.parquet", "validation"),
        ("oos_val", "validation"),
        ("新闻测试集.txt", "test"),
        ("train_test.csv", None),
        ("latest.csv", None),
        ("devices.csv", None),
    ],
)
def test_find_split(name, split):
    assert find_split(name) == split


def test_names_are_made_unique():
    assert deduplicate_names(["", "a ", "A", 7]) == ["column1", "a", "A (2)", "7"]
