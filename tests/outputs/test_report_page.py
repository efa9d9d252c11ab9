"""The report in Chromium. Every test also asserts no console error, request or injected markup."""

import csv
import io
import itertools
import random
import re
import shutil
from pathlib import Path

import pytest
from command_line import run_fsel
from conftest import to_tuples
from playwright.sync_api import expect, sync_playwright

import fsel_sql
from fsel_sql.outputs.report import terms, vocabulary, writing

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

EXAMPLES_DIRECTORY = Path(__file__).parents[2] / "examples"
MARKUP = '</script><img src=x onerror="window.injected=1">${x}\'<!--&#'
CHROMIUM_ARGUMENTS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}


def read_example_rows(name):
    with (EXAMPLES_DIRECTORY / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGUMENTS)


@pytest.fixture
def open_report(browser, tmp_path):
    """open_report(corpus or path, viewport, fragment) returns the loaded page."""
    context = browser.new_context(offline=True)
    context.set_default_timeout(15_000)
    errors, request_urls = [], set()
    context.on("console", lambda message: errors.append(message.text))
    context.on("weberror", lambda error: errors.append(error.error.stack))
    context.on("request", lambda request: request_urls.add(request.url))
    report_urls = set()

    def open_page(source, viewport=DESKTOP, fragment=""):
        path = source
        if isinstance(source, fsel_sql.Corpus):
            source.report(path := tmp_path / "report.html")
        report_urls.add(path.as_uri())
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    for page in context.pages:
        assert page.locator("img").count() == 0
        assert page.evaluate("window.injected") is None
    context.close()
    assert errors == []
    assert request_urls == report_urls


@pytest.fixture(scope="module")
def tickets_corpus():
    """The example tickets, with markup in one class's name, ids and texts, and one phrase."""
    rows = read_example_rows("tickets.csv")
    for row in rows:
        row["text"] = row["text"].replace("courier", "bike courier")
        if row["label"] == "billing":
            row |= {"label": MARKUP, "id": MARKUP + row["id"]}
            row["text"] = row["text"].replace("invoice", "invoice <img src=x onerror=injected=1>")
    with fsel_sql.connect() as corpus:
        corpus.load(rows)
        corpus.train("nb")
        corpus.sweep(classifier="nb", k=[20, 200], n=[1, 2], folds=2)
        yield corpus


@pytest.fixture(scope="module")
def tickets_report(tickets_corpus, tmp_path_factory):
    tickets_corpus.report(path := tmp_path_factory.mktemp("report") / "tickets.html")
    return path


def get_texts(page, selector):
    return page.locator(selector).all_text_contents()


def get_class_values(table, class_name, column="term"):
    return [row[column] for row in table.to_pylist() if row["class"] == class_name]


def get_focused_text(page):
    return page.evaluate("document.activeElement.textContent")


def search_term(page, query):
    page.fill("#search", query)
    expect(page.locator("#term-details")).not_to_contain_text("Searching")
    return page.inner_text("#term-details")


def reload_page(page):
    page.reload()
    page.wait_for_selector("body[data-ready]")


def download_labels(page, directory):
    with page.expect_download() as download:
        page.click("#download-bar button")
    download.value.save_as(path := directory / download.value.suggested_filename)
    return path


def read_csv_rows(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def get_horizontal_overflow(page, selector):
    return page.eval_on_selector(selector, "element => element.scrollWidth - element.clientWidth")


def test_term_lists_match_the_api(tickets_corpus, tickets_report, open_report):
    page = open_report(tickets_report)
    page.locator("#classes td.class").get_by_text(MARKUP).click()
    page.select_option("#metric", "chi2")
    assert get_texts(page, "#term-list span") == get_class_values(
        tickets_corpus.top_terms(), MARKUP
    )
    page.locator("#scatter text").get_by_text("invoice", exact=True).click()
    assert get_texts(page, "#term-details h3") == ["invoice"]
    assert {text.lower() for text in get_texts(page, "#term-details mark")} == {"invoice"}
    assert "<img src=x" in page.inner_text("#term-details")

    page.select_option("#metric", "ig")
    page.click("#n button:text-is('2')")
    expected_terms = get_class_values(tickets_corpus.top_terms("ig", n=2), MARKUP)
    assert get_texts(page, "#term-list span") == expected_terms
    vanishing_terms = get_class_values(tickets_corpus.vanishing_terms("ig"), MARKUP)
    assert get_texts(page, "#vanishing-terms .bar span") == vanishing_terms


def test_scatter_labels_do_not_overlap(tickets_report, open_report):
    boxes = open_report(tickets_report).eval_on_selector_all(
        "#scatter .point text",
        "labels => labels.map(label => [label.getBBox(), label.y.baseVal[0].value])"
        ".map(([box, baseline]) => [box.x, box.x + box.width, baseline])",
    )
    assert len(boxes) > 50
    for index, (left, right, baseline) in enumerate(boxes):
        for other_left, other_right, other_baseline in boxes[:index]:
            assert right <= other_left or other_right <= left or abs(baseline - other_baseline) > 10


def test_view_survives_reload_and_back(tickets_report, open_report):
    def get_view(page):
        return (
            page.input_value("#class"),
            page.inner_text("#term-details h3"),
            page.inner_text("#n [aria-pressed=true]"),
        )

    page = open_report(tickets_report)
    initial_view = get_view(page)
    page.select_option("#class", MARKUP)
    page.locator("#term-list").get_by_text("invoice", exact=True).click()
    page.click("#n button:text-is('5')")
    reload_page(page)
    assert get_view(page) == (MARKUP, "invoice", "5")

    shared_page = open_report(tickets_report, fragment="#" + page.url.partition("#")[2])
    assert get_view(shared_page) == (MARKUP, "invoice", "5")
    expect(shared_page.locator("#term-details h3")).to_be_in_viewport()

    page.go_back()
    assert get_view(page) == (MARKUP, "invoice", "1")
    page.go_back()
    page.go_back()
    assert get_view(page) == initial_view


def test_sort_order_and_matrix_cell_survive_reload(tickets_report, open_report):
    page = open_report(tickets_report)
    page.click("#classes th.f1 button")
    cell = page.locator("#matrix .mistake").last
    cell.click()
    reload_page(page)
    f1_scores = list(map(float, get_texts(page, "#classes td.f1")))
    assert f1_scores == sorted(f1_scores)
    assert get_texts(page, "#cell :checked") == [cell.get_attribute("title")]


def test_invalid_url_parameters_select_defaults(tickets_report, open_report):
    fragment = "#class=x&metric=x&n=7&sort=__proto__&mistakes=x&actual=x&matrix=x&section=%"
    page = open_report(tickets_report, fragment=fragment)
    assert page.inner_text("body") == open_report(tickets_report).inner_text("body")


@pytest.fixture
def search_corpus(create_corpus, monkeypatch):
    """Only `hockey` and `windows` are plotted. Other terms are in blocks of two."""
    for name, value in {"LIST_LENGTH": 1, "RANKED_TERM_COUNT": 1, "COMMON_TERM_COUNT": 0}.items():
        monkeypatch.setattr(terms, name, value)
    monkeypatch.setattr(vocabulary, "BLOCK_TERM_COUNT", 2)
    texts_by_label = {
        "sport": ["hockey"] * 5 + ["hockey windows", "hockey japan japan", "hockey catholic"],
        "computers": ["windows"] * 3 + ["windows japan", "windows rare", "windows rarer"],
    }
    return create_corpus(
        [
            {"id": f"{label}{index}", "label": label, "text": text}
            for label, texts in texts_by_label.items()
            for index, text in enumerate(texts)
        ]
    )


def test_search_counts_terms_that_are_not_plotted(search_corpus, open_report):
    page = open_report(search_corpus)
    details = search_term(page, " Japan")
    assert "In 2 documents, 1 of them in sport." in details
    assert "fsel concordance DB japan" in details
    page.click("#n button:text-is('2')")
    assert "2 times or more in 1 document, 1 of them" in page.inner_text("#term-details")
    reload_page(page)
    expect(page.locator("#term-details")).to_contain_text("In 2 documents")


def test_search_suggests_but_does_not_substitute(search_corpus, open_report):
    page = open_report(search_corpus)
    assert "Not a term of the training documents" in search_term(page, "cat")
    assert get_texts(page, "#term-details h3") == ["cat"]
    page.locator(".suggestions").get_by_text("catholic").click()
    assert "In 1 document, 1 of them in sport." in page.inner_text("#term-details")
    assert "fsel concordance DB -- '-it'\\''s $x'" in search_term(page, "-it's $x")


def test_search_adds_one_history_entry(search_corpus, open_report):
    page = open_report(search_corpus)
    page.locator("#search").press_sequentially("japan")
    page.go_back()
    assert (page.input_value("#search"), page.inner_text("#term-details h3")) == ("", "hockey")


def test_rarest_terms_are_omitted_to_fit_size_limit(
    search_corpus, open_report, monkeypatch, tmp_path
):
    search_corpus.report(path := tmp_path / "complete.html")
    monkeypatch.setattr(writing, "MAX_PAGE_BYTES", path.stat().st_size - 1)
    page = open_report(search_corpus)
    assert "In 2 documents" in search_term(page, "japan")
    details = search_term(page, "rarer")
    assert "Not among the 4 terms on this page, which omits the rarest of 6" in details
    assert "fsel concordance DB rarer" in details


def test_classes_of_term_are_ordered_by_share(search_corpus, open_report):
    page = open_report(search_corpus)
    assert page.input_value("#class") == "sport"
    search_term(page, "windows")
    assert get_texts(page, "#term-details .bar span") == ["computers", "sport"]
    assert get_texts(page, "#term-details .bar small") == ["100% · 6", "13% · 1"]
    assert get_texts(page, "#term-details h4") == ["computers", "sport"]


def test_search_names_the_stem_that_it_counts(create_corpus, open_report):
    texts = {"refund refund": "billing", "refunded": "billing", "crash": "tech"}
    corpus = create_corpus([{"text": t, "label": label} for t, label in texts.items()], stem=True)
    details = search_term(open_report(corpus), "refunded")
    assert "Counted as “refund”" in details
    assert "In 2 documents" in details


def test_counts_and_quotations_agree_at_higher_n(create_corpus, open_report):
    texts = {"fee fee late": "billing", "fee due": "billing", "late": "billing", "bug": "tech"}
    corpus = create_corpus([{"text": text, "label": label} for text, label in texts.items()])
    page = open_report(corpus, fragment="#n=2&term=fee")
    assert "2 times or more in 1 document" in page.inner_text("#term-details")
    assert get_texts(page, "#term-details blockquote") == ["fee fee late"]
    details = search_term(page, "late")
    assert "In 2 documents" in details
    assert "None has it 2 times or more" in details
    assert len(get_texts(page, "#term-details blockquote")) == 2


def test_matrix_cell_lists_its_documents(tickets_corpus, tickets_report, open_report):
    expected = tickets_corpus.sql(
        "SELECT class, list(id ORDER BY id) AS ids FROM predictions "
        "WHERE actual = ? AND class <> actual GROUP BY class ORDER BY class",
        [MARKUP],
    ).to_pylist()[0]
    page = open_report(tickets_report)
    page.locator("#matrix").get_by_label(f"{MARKUP} → {expected['class']}").click()
    assert sorted(get_texts(page, "#cell-documents .id")) == expected["ids"]
    assert get_texts(page, "#cell-documents mark.predicted")


def create_confused_rows(class_names):
    """Each class has two mistakes and five correct predictions; the last has only one mistake."""
    rows = []
    for index, name in enumerate(class_names):
        test_indices = [0] if name == class_names[-1] else [index] * 5 + [index + 1] * 2
        rows += [{"label": name, "split": "train", "text": f"word{index} x{i}"} for i in range(3)]
        rows += [{"label": name, "split": "test", "text": f"word{i}"} for i in test_indices]
    return [row | {"id": str(index)} for index, row in enumerate(rows)]


def test_class_with_zero_f1_links_to_its_mistakes(create_corpus, open_report):
    rows = create_confused_rows([f"class{index}" for index in range(40)])
    corpus = create_corpus(rows)
    corpus.train("nb")
    page = open_report(corpus)
    assert "class39" not in get_texts(page, "#matrix th[scope=row]")
    page.select_option("#matrix-mode", "f1")
    assert "class39" in get_texts(page, "#matrix th[scope=row]")
    page.select_option("#matrix-mode", "all")
    assert len(get_texts(page, "#matrix th[scope=row]")) == 40

    page.get_by_label("3 mistakes of class39").click()
    assert get_texts(page, "#matrix th[scope=row]") == ["class0", "class38", "class39"]
    assert get_texts(page, "#cell option") == [
        "class39 → class0: 1 document",
        "class38 → class39: 2 documents",
    ]
    assert get_texts(page, "#cell-documents .id") == [rows[-1]["id"]]
    expect(page.locator("#cell-documents article")).to_be_in_viewport()


@pytest.mark.parametrize("prefix", ["comp.sys.ibm.pc.hardware.", "a_very_long_class_name_" * 3])
def test_matrix_and_class_names_are_not_clipped(create_corpus, open_report, prefix):
    class_names = [f"{prefix}{index}" for index in range(20)]
    corpus = create_corpus(create_confused_rows(class_names))
    corpus.train("nb")
    page = open_report(corpus)
    assert get_horizontal_overflow(page, "#matrix") == 0
    assert page.eval_on_selector("#matrix", "e => e.scrollHeight - e.clientHeight") == 0
    headings = get_texts(page, "#matrix th[scope=row]")
    assert [heading.split()[0] for heading in headings] == class_names
    overflow_script = "elements => elements.filter(e => e.scrollWidth > e.clientWidth).length"
    assert page.eval_on_selector_all("#matrix th, #classes td.class, .bar", overflow_script) == 0
    page.set_viewport_size(PHONE)
    assert get_horizontal_overflow(page, "html") == 0


def test_excerpt_marks_every_deciding_term_and_expands(create_corpus, open_report):
    text = ("\n" + "filler " * 80).join(["start", "refund,", "invoice", "crash", "charge", "end"])
    training_texts = {"billing": "refund invoice charge", "tech": "crash login"}
    corpus = create_corpus(
        [
            {"label": label, "split": "train", "text": f"{training_text} {index}"}
            for label, training_text in training_texts.items()
            for index in range(3)
        ]
        + [{"label": "tech", "split": "test", "text": text}]
    )
    corpus.train("nb")
    page = open_report(corpus)
    paragraph = page.locator("#cell-documents .text")
    assert get_texts(page, "#cell-documents mark.predicted") == ["refund", "invoice", "charge"]
    assert get_texts(page, "#cell-documents mark.actual") == ["crash"]
    assert len(paragraph.text_content()) < 450
    page.click("#cell-documents .expand")
    assert paragraph.text_content() == text
    page.click("#cell-documents .expand")
    assert len(paragraph.text_content()) < 450


def test_label_decisions_survive_reload_and_download(
    tickets_corpus, tickets_report, open_report, tmp_path
):
    suspects = tickets_corpus.model().suspect_labels(4).to_pylist()
    page = open_report(tickets_report)
    assert get_texts(page, "#suspects .id")[:4] == [row["id"] for row in suspects]
    expect(page.locator("#download-bar")).to_be_hidden()
    accepted, changed, kept, undone = page.locator("#suspects article").all()[:4]
    other_label = min({"bug", "returns", "account"} - set(suspects[1].values()))
    accepted.get_by_role("button", name="Accept").click()
    changed.get_by_label("Other class").select_option(other_label)
    kept.get_by_role("button", name="Keep").click()
    undone.get_by_role("button", name="Accept").click()
    undone.get_by_role("button", name="Accept").click()
    reload_page(page)
    expect(kept.get_by_role("button", name="Keep")).to_have_attribute("aria-pressed", "true")
    assert sorted(read_csv_rows(download_labels(page, tmp_path))[1:]) == sorted(
        [[suspects[0]["id"], suspects[0]["predicted"]], [suspects[1]["id"], other_label]]
    )


def test_keyboard_focus_is_kept(tickets_report, open_report):
    page = open_report(tickets_report)
    for selector, text in [
        ("#term-list button", "parcel"),
        ("#n button", "2"),
        ("#classes th button", "F1"),
        ("#suspects button", "Accept"),
    ]:
        page.locator(selector, has_text=text).first.press("Enter")
        assert page.evaluate("selector => document.activeElement.matches(selector)", selector)
        assert get_focused_text(page).startswith(text)
    page.focus("#cell")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#cell")).to_be_focused()
    assert page.eval_on_selector("#cell", "picker => picker.selectedIndex") == 3


def test_phone_layout_fits_and_shows_tapped_content(tickets_report, open_report):
    page = open_report(tickets_report, PHONE)
    assert get_horizontal_overflow(page, "html") == 0
    for selector in ("#classes td.terms button", "#term-list button", "#vanishing-terms button"):
        page.locator(selector).nth(1).click()
        expect(page.locator("#term-details blockquote").first).to_be_in_viewport(ratio=1)
        assert get_horizontal_overflow(page, "html") == 0
        page.get_by_label("Close the term").click()
    page.locator("#matrix .mistake").first.click()
    expect(page.locator("#cell-documents article").first).to_be_in_viewport()


def test_sweep_chart_has_model_baseline(tickets_corpus, tickets_report, open_report):
    page = open_report(tickets_report)
    macro_f1 = 100 * tickets_corpus.model().evaluate().macro_f1
    assert get_texts(page, "#sweep-chart .legend:visible") == [
        "nb · chi2",
        f"Model “default”: {macro_f1:.1f} (cross-validation)",
    ]
    assert page.locator("#sweep-chart .wide-only .baseline").count() == 2


def test_markup_in_ready_counts_stays_text(create_corpus, open_report):
    terms_by_label = {"__proto__": [MARKUP, "a(b["], "constructor": ["toString", "\\"]}
    rows = [
        {"doc": f"{label}{index}", "label": label, "term": term, "tf": 1}
        for label, label_terms in terms_by_label.items()
        for term in label_terms
        for index in range(5)
    ]
    page = open_report(create_corpus(rows), fragment="#metric=chi2")
    assert get_texts(page, "#term-list span") == terms_by_label["__proto__"]
    assert get_texts(page, "#scatter .selected title") == [
        f"{MARKUP}: 5 documents of the class, 0 of the rest"
    ]
    assert "no text to quote" in page.inner_text("#term-details")
    assert "no model yet" in page.inner_text("#mistakes")


def test_chinese_multi_label_report(create_corpus, open_report, tmp_path):
    rows = [
        {"id": row["id"], "text": row["text"], "labels": [row["label"], f"组{index % 30}"]}
        for index, row in enumerate(read_example_rows("tickets_zh.csv"))
    ]
    corpus = create_corpus(rows)
    corpus.train("nb")
    page = open_report(corpus, PHONE)
    document_count = len(set(corpus.concordance("发票")["id"].to_pylist()))
    assert f"In {document_count} documents" in search_term(page, "发票")
    assert set(get_texts(page, "#term-details mark")) == {"发票"}
    assert len(get_texts(page, "#matrix th[scope=col]")) == 24 + 1  # and (none)
    assert get_horizontal_overflow(page, "html") == 0

    suspect = corpus.model().suspect_labels(1).to_pylist()[0]
    kept_label, removed_label = next(row["labels"] for row in rows if row["id"] == suspect["id"])
    card = page.locator("#suspects article").first
    card.get_by_role("button", name="Accept").click()
    card.get_by_role("button", name=f"Remove {removed_label}").click()
    assert read_csv_rows(download_labels(page, tmp_path)) == [
        ["id", "label"],
        [suspect["id"], kept_label],
        [suspect["id"], suspect["predicted"]],
    ]


def test_stale_model_has_warning_and_keeps_its_own_figures(create_corpus, open_report):
    corpus = create_corpus(read_example_rows("tickets.csv")[:60])
    corpus.train("nb")
    page = open_report(corpus)
    expect(page.locator("#stale-warning")).to_be_hidden()
    summary, mistake_id = page.inner_text("#overview-note"), get_texts(page, "#mistakes .id")[0]
    corpus.relabel({mistake_id: "new"})
    page = open_report(corpus)
    expect(page.locator("#stale-warning")).to_be_visible()
    assert page.inner_text("#overview-note") == summary
    assert re.search(r"labelled new \(\w+ when the model was trained", page.inner_text("#mistakes"))


def test_keywords_are_the_default_lists(tickets_corpus, tickets_report, open_report):
    keywords = tickets_corpus.sql("FROM keywords")
    page = open_report(tickets_report)
    expected_keywords = get_class_values(keywords, "shipping", "keyword")
    assert get_texts(page, "#term-list span") == expected_keywords
    assert get_texts(page, "#classes [aria-current=true] .terms button") == expected_keywords[:12]

    phrase = next(row for row in keywords.to_pylist() if row["keyword"] == "bike courier")
    details = search_term(page, phrase["keyword"].upper())
    assert f"in {phrase['class_docs']} documents of the class" in details
    marks = [text.lower() for text in get_texts(page, "#term-details mark")]
    assert marks.count(phrase["keyword"]) >= 2

    page.click("#n button:text-is('2')")
    assert page.input_value("#metric") == "chi2"
    page.select_option("#metric", label="keywords")
    assert get_texts(page, "#n [aria-pressed=true]") == ["1"]


def test_boilerplate_and_drift_are_shown(create_corpus, open_report):
    footer = "Sent from my handheld device, please excuse any typing mistakes in this message."
    generator = random.Random(0)
    rows = [
        {
            "label": "bug" if index < (45 if month == 4 else 10) else "billing",
            "created": f"2026-{month:02}-{1 + index % 28:02}",
            "text": " ".join(f"w{generator.randrange(300)}" for _ in range(12))
            + " outage" * (month == 4 and index < 30)
            + f"\n\n{footer}" * (index < 5),
        }
        for month in range(1, 8)
        for index in range(60)
    ]
    page = open_report(create_corpus(rows), PHONE)
    assert get_texts(page, "#boilerplate td") == ["35", footer, "bug 35"]
    assert "By month of created" in page.inner_text("#drift-note")
    assert get_texts(page, "#drift td:first-child") == [f"2026-0{month}" for month in range(1, 8)]
    assert get_texts(page, "#drift tr:has-text('2026-04') .chip") == [
        "↑ bug 75%, otherwise 17%",
        "↓ billing 25%, otherwise 83%",
        "↑ outage",
    ]
    assert {"bug, 2026-03: 16.7%", "bug, 2026-04: 75.0%"} <= set(get_texts(page, "#drift title"))
    assert get_horizontal_overflow(page, "html") == 0
    page.get_by_role("button", name="↑ outage").click()
    expect(page.locator("#term-details")).to_contain_text("In 30 documents")


def test_terms_with_symbols_are_found_and_marked(create_corpus, open_report):
    texts = {"It WON’T build C++ 3.5😡 (cat, 305)": "code", "Οδός Straße": "address"}
    page = open_report(create_corpus([{"text": t, "label": label} for t, label in texts.items()]))
    for query, expected_mark in {
        "won’t": "WON’T",
        "c++": "C++",
        "3.5": "3.5",
        "😡": "😡",
        "ΟΔΌΣ": "Οδός",
        "straße": "Strasse",
    }.items():
        assert "In 1 document" in search_term(page, query)
        assert get_texts(page, "#term-details mark") == [expected_mark]


def test_coverage_equals_that_of_held_out_predictions(tickets_corpus, tickets_report, open_report):
    predictions = tickets_corpus.sql(
        "SELECT confidence, class = actual AS is_correct FROM predictions"
    ).to_pylist()
    page = open_report(tickets_report)
    name, *cells = get_texts(page, "#coverage-table tr:nth-child(2) td")
    assert name == "All classes"
    for min_precision, cell in zip((0.9, 0.95), cells, strict=False):
        coverage_percent, threshold = map(float, re.findall(r"[\d.]+", cell))
        accepted = [row["is_correct"] for row in predictions if row["confidence"] >= threshold]
        assert sum(accepted) / len(accepted) >= min_precision
        assert coverage_percent == pytest.approx(100 * len(accepted) / len(predictions), abs=0.5)
    accuracy = sum(row["is_correct"] for row in predictions) / len(predictions)
    assert get_texts(page, "#coverage-chart title")[-1].endswith(
        f"precision {accuracy:.1%}, coverage 100.0%"
    )


def test_downloaded_labels_round_trip_through_relabel(create_corpus, open_report, tmp_path):
    ids = ["007", "=1+1", "'=x", "'tis", "-5", 'a,"b"', "x\ny", "1" * 20, "工单", "NULL"]
    labels = ['=SUM(A1), "x"', "@账单=1"]
    rows = [{"id": id_, "label": "other", "split": "test", "text": "refund"} for id_ in ids]
    rows += [
        {"id": f"train{index}", "label": label, "split": "train", "text": text}
        for index, (label, text) in enumerate(
            zip([*labels, "other"], ["refund", "a", "b"], strict=True)
        )
    ]
    with create_corpus(rows, database_path := tmp_path / "corpus.duckdb") as corpus:
        corpus.train("nb")
        page = open_report(corpus)
    cards = page.locator("#cell-documents article").all()
    for index, card in enumerate(cards):
        card.get_by_label("Other class").select_option(labels[index % 2])
    expected = dict(zip(get_texts(page, "#cell-documents .id"), itertools.cycle(labels)))
    assert sorted(expected) == sorted(ids)
    assert page.inner_text("#download-bar code") == "fsel relabel corpus.duckdb corpus_labels.csv"

    csv_path = download_labels(page, tmp_path)
    assert not [value for row in read_csv_rows(csv_path) for value in row if value[0] in "=+-@01"]
    run_fsel("relabel", database_path, csv_path)
    with fsel_sql.connect(database_path) as corpus:
        query = "SELECT id, class FROM documents JOIN labels USING (doc) WHERE split = 'test'"
        assert dict(to_tuples(corpus.sql(query))) == expected
