"""Chen, Li and Hu 2006: does a minimum term frequency select better terms, and less boilerplate?

A corpus of HTML pages has its own boilerplate: markup and headers. Plain Chinese text is given
some here: a model-written navigation line for each class, once, in three documents out of five.
"""

import common
import pyarrow as pa

METRICS, TERM_COUNTS, THRESHOLDS = ["ig", "mi", "chi2"], [100, 200, 300], [1, 2, 4, 6, 8, 10, 12]
NAVIGATION_LINES = [
    "频道首页 收藏本站 打印此页 关闭窗口 推荐给好友 版权声明",
    "滚动要闻 热点排行 订阅快讯 手机阅读 意见信箱 站内检索",
    "精彩图库 互动社区 会员登录 免费注册 找回密码 帮助中心",
    "专题回顾 视频点播 在线访谈 有奖调查 友情链接 网站地图",
    "编辑推荐 本周焦点 读者留言 投稿须知 广告业务 联系方式",
    "栏目导航 往期目录 下载专区 客户服务 隐私条款 设为主页",
    "点击放大 转发邮件 加入书签 发表评论 字体大小 返回顶部",
    "博客精选 论坛热帖 短信订制 彩铃下载 合作伙伴 诚聘英才",
    "上一篇文 下一篇文 分页浏览 全文显示 纠错举报 免责说明",
]


def add_navigation(rows):
    classes = sorted(set(rows["label"].to_pylist()))
    texts = [
        f"{NAVIGATION_LINES[classes.index(row['label']) % len(NAVIGATION_LINES)]}\n"
        * (index % 5 < 3)
        + row["text"]
        for index, row in enumerate(rows.sort_by("id").to_pylist())
    ]
    return rows.sort_by("id").drop_columns("text").append_column("text", pa.array(texts))


def main():
    arguments = common.parse_arguments(__doc__, plain="add no boilerplate to Chinese text")
    rows = common.read_sample(arguments.corpus, class_sizes=[300])
    if common.is_chinese(rows):
        token_options = {"tokenizer": "chars", "ngrams": (2, 3)}
        content_corpus = common.load_corpus(rows, **token_options)
        corpus = (
            content_corpus
            if arguments.plain
            else common.load_corpus(add_navigation(rows), **token_options)
        )
    else:
        corpus, content_corpus = common.load_corpus(rows), common.load_corpus(rows, html=True)
    grid = {"classifier": "knn", "metric": METRICS, "k": TERM_COUNTS}
    tf_scores = common.sweep_test_split(corpus, "macro_f1", basis="tf", **grid)
    df_scores = common.sweep_test_split(corpus, "macro_f1", n=THRESHOLDS, **grid)

    def count_occurrences(database, terms):
        query = "SELECT term, occurrences FROM vocabulary WHERE term IN (SELECT unnest(?))"
        return dict(zip(*database.sql(query, [terms]).to_pydict().values(), strict=True))

    def compute_boilerplate_percent(metric, basis, n):
        """A term is boilerplate if most of its occurrences are outside the content."""
        terms = corpus.select_terms(metric, k=300, n=n, basis=basis)["term"].to_pylist()
        total_counts, content_counts = (
            count_occurrences(corpus, terms),
            count_occurrences(content_corpus, terms),
        )
        return (
            100
            * sum(2 * content_counts.get(term, 0) < total_counts[term] for term in terms)
            / len(terms)
        )

    settings = [("tf", 1), *(("df", n) for n in THRESHOLDS)]
    vocabulary_sizes = corpus.feature_space()["terms"].to_pylist()
    panels = {
        f"Macro-F1, {metric}": {
            f"k = {k}": [
                (tf_scores if basis == "tf" else df_scores)["knn", metric, n, k]
                for basis, n in settings
            ]
            for k in TERM_COUNTS
        }
        for metric in METRICS
    }
    panels["% boilerplate in 300 terms"] = {
        m: [compute_boilerplate_percent(m, *setting) for setting in settings] for m in METRICS
    }
    panels["Feature space"] = {"terms": [vocabulary_sizes[n - 1] for _, n in settings]}
    common.show_panels(
        panels, ["TF", "DF", *THRESHOLDS[1:]], "basis, or threshold n", arguments.figure
    )


if __name__ == "__main__":
    main()
