"""Find the text, label, id and split columns, and splits, by their names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from fsel_sql.core.errors import SourceError, format_option, format_values
from fsel_sql.sources.contract import SourceOptions

type Roles = dict[str, list[str]]

# By role: the primary names, then others that count only when no primary name is present.
KNOWN_NAMES = {
    "text": (
        "text 文本",
        "texts content body message sentence review comment description document article tweet "
        "question title headline subject 内容 正文 文本内容 评论 评论内容 句子 描述 问题 标题",
    ),
    "label": (
        "label labels 标签",
        "class classes category categories topic topics tag tags target intent sentiment "
        "类别 分类 类型 类目 主题 情感 意图",
    ),
    "id": ("id", "docid documentid textid ticketid uuid 编号 文档编号 工单号"),
    "split": ("split", "subset partition 划分 数据集"),
    "term": ("term", "word token 词 词语"),
    "tf": ("tf", "count 词频"),
    "doc": ("doc id", "docid document 文档 编号"),
}
SPLIT_NAMES = ["train training 训练集", "validation valid val dev 验证集", "test testing 测试集"]
COPY_NUMBER = re.compile(r" \(\d+\)$")


def normalize_name(name: str) -> str:
    """Remove what people vary freely: case, width, spaces, hyphens and underscores."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()


def deduplicate_names(names: Iterable[object]) -> list[str]:
    """Trim the names, number the blank ones by position, and call a second `x` `x (2)`."""
    counts: Counter[str] = Counter()
    unique = []
    for position, original in enumerate(names, 1):
        name = str(original).strip() or f"column{position}"
        counts[name.lower()] += 1
        unique.append(name if counts[name.lower()] == 1 else f"{name} ({counts[name.lower()]})")
    return unique


def count_roles(cells: Iterable[str], options: SourceOptions) -> int:
    """Return how many roles the cells name: the evidence that a row is a header."""
    keys = {normalize_name(cell) for cell in cells if len(cell) < 200}
    names = {role: " ".join(KNOWN_NAMES[role]).split() for role in KNOWN_NAMES if role != "doc"}
    for role, requested in get_requested_names(options).items():
        names[role] += map(normalize_name, requested)
    return sum(not keys.isdisjoint(each) for each in names.values())


def get_requested_names(options: SourceOptions) -> Roles:
    return {
        role: [*filter(None, [names] if isinstance(names, str) else names)]
        for role in ("text", "label", "id", "split")
        if (names := getattr(options, role)) is not None
    }


def find_columns(columns: Sequence[str], options: SourceOptions) -> Roles:
    """Return each role's columns. Only precomputed counts have the roles term and tf."""
    roles = {
        role: [column for name in names for column in _find_requested(name, role, columns)]
        for role, names in get_requested_names(options).items()
    }
    free = [column for column in columns if not any(column in used for used in roles.values())]
    doc_columns = match_role("doc", free)
    has_text = roles.get("text") or match_role("text", [c for c in free if c not in doc_columns])
    if not has_text and match_role("term", free) and match_role("tf", free):
        roles = {"text": [], "term": match_role("term", free)[:1], "id": doc_columns[:1]} | roles
        roles["tf"] = match_role("tf", free)[:1]
    for role in [role for role in ("text", "label", "id", "split") if role not in roles]:
        roles[role] = match_role(role, free)
        # Issue trackers export one column of the same name for each label.
        names = {COPY_NUMBER.sub("", c) if role == "label" else c for c in roles[role]}
        if len(names) > 1:
            raise SourceError(describe_ambiguity(role, roles[role]))
    return roles


def find_split(name: str) -> str | None:
    """Return the one split that `name` mentions: test for `test-0001`, None for `train_test`."""
    words = {*re.findall(r"[a-z]+|..集", re.sub(r"(set|data)\b", "", name.lower()))}
    splits = [names[0] for names in map(str.split, SPLIT_NAMES) if words & {*names}]
    return splits[0] if len(splits) == 1 else None


def describe_ambiguity(role: str, columns: Sequence[str]) -> str:
    choices = [*columns[:3], *[list(columns[:3])] * (role == "text")]
    options = " or ".join(format_option(role, choice) for choice in choices)
    return f"the {role} could be in any of {format_values(columns)}: pass {options}."


def match_role(role: str, columns: Sequence[str]) -> list[str]:
    for names in map(str.split, KNOWN_NAMES[role]):
        if matches := [c for c in columns if normalize_name(COPY_NUMBER.sub("", c)) in names]:
            return matches
    return []


def match_names(requested: str, names: Collection[str]) -> list[str]:
    key = normalize_name(requested)
    return [requested] if requested in names else [n for n in names if normalize_name(n) == key]


def _find_requested(name: str, role: str, columns: Sequence[str]) -> list[str]:
    matches = match_names(name, columns)
    if role == "label":  # with its copies, or else its nested fields
        matches += [c for c in columns if COPY_NUMBER.sub("", c) in matches and c not in matches]
        matches = matches or [c for c in columns if c.startswith(f"{name}.")]
    if not matches or (len(matches) > 1 and role != "label"):
        raise SourceError(f"{len(matches) or 'no'} columns match {format_option(role, name)}.")
    return matches
