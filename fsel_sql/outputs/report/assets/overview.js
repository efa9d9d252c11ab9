// The header's figures and the table of classes.
import { countMistakes } from "./confusion.js";
import { classes, compareNames, corpus, model, quality } from "./data.js";
import { createBar, createButton, createElement, createName, getElement, replaceContent } from "./dom.js";
import { formatNumber, formatScore } from "./formatting.js";
import { defaultMetric, getTermList, getTermSelection } from "./term_lists.js";
import { getParameter, openSection, subscribe, updateView } from "./view.js";

const OVERVIEW_TERM_COUNT = 12;
const SORTABLE_HEADINGS = new Map(Object.entries({
  class: "Class",
  docs: "Documents",
  ...(quality && { f1: "F1", precision: "Precision", recall: "Recall", mistakes: "Mistakes" }),
}));

function renderFigures() {
  const counts = {
    "training documents": corpus.docs, "test documents": corpus.test_docs, unlabelled: corpus.unlabelled_docs,
    classes: corpus.classes, terms: corpus.terms, tokens: corpus.tokens,
  };
  const figures = Object.entries(counts).filter(([, count]) => count).map(([name, count]) => [name, formatNumber(count)]);
  if (quality) figures.push([`macro-F1 (${quality.method})`, formatScore(quality.macro_f1)]);
  replaceContent("figures", figures.map(([name, value]) =>
    createElement("div", null, createElement("dt", null, name), createElement("dd", null, value))));
  replaceContent("overview-note",
    classes.length < corpus.classes && `This page shows the ${classes.length} largest of ${formatNumber(corpus.classes)} classes. `,
    model && ["Model “", createName(model.name), `”: ${model.classifier} on ${model.inputs}. `], quality?.summary);
  getElement("stale-warning").hidden = !model?.stale;
  replaceContent("stale-warning", "The model is stale: the training documents, their labels or its metric have changed since it was trained, ",
    "so its figures and mistakes are those of the earlier state. Train it again and write a new report.");
}

function createHeading(column, title, sortColumn, direction) {
  const isSorted = column === sortColumn;
  const sortByColumn = () => updateView({ sort: isSorted && direction > 0 ? `-${column}` : column, section: null });
  return createElement("th", { class: column, "aria-sort": isSorted ? (direction > 0 ? "ascending" : "descending") : null },
    createButton(column, sortByColumn, null, title, isSorted && (direction > 0 ? " ↑" : " ↓")));
}

function createClassRow(row, maxDocumentCount) {
  const openTerm = (term) => () => openSection("explorer", { class: row.class, term, metric: null, n: null }, term ? "term-details" : "class");
  const openMistakes = () => openSection("mistakes", { mistakes: row.class, actual: null, predicted: null }, "cell");
  const terms = getTermList({ classId: row.class_id, metric: defaultMetric, n: 1 }).slice(0, OVERVIEW_TERM_COUNT);
  const cells = {
    class: createButton(null, openTerm(null), null, createName(row.class)),
    docs: createBar(formatNumber(row.docs), "", row.docs / maxDocumentCount, { isMuted: true }),
    ...(quality && {
      f1: createBar(formatScore(row.f1), "", row.f1),
      precision: formatScore(row.precision),
      recall: formatScore(row.recall),
      mistakes: row.mistakes
        ? createButton(null, openMistakes, { class: "link", "aria-label": `${row.mistakes} mistakes of ${row.class}` }, formatNumber(row.mistakes))
        : "0",
    }),
    terms: createElement("div", null, terms.map(({ term }) => createButton(null, openTerm(term), null, term))),
  };
  return createElement("tr", { "data-class": row.class_id },
    Object.entries(cells).map(([column, content]) => createElement("td", { class: column }, content)));
}

function renderClasses() {
  const requestedSort = getParameter("sort") ?? "";
  const sort = SORTABLE_HEADINGS.has(requestedSort.replace(/^-/, "")) ? requestedSort : "-docs";
  const [sortColumn, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  const compare = sortColumn === "class" ? compareNames : (a, b) => a - b;
  const rows = classes.map((row) => ({ ...row, mistakes: countMistakes(row.class_id) }));
  // A class without evaluated documents has null figures, and sorts last.
  rows.sort((a, b) => (a[sortColumn] == null) - (b[sortColumn] == null) || direction * compare(a[sortColumn], b[sortColumn]));
  replaceContent("classes",
    createElement("tr", null, [...SORTABLE_HEADINGS].map(([column, title]) => createHeading(column, title, sortColumn, direction)),
      createElement("th", { class: "terms" }, defaultMetric == null ? "Keywords" : `Top terms by ${defaultMetric}`)),
    rows.map((row) => createClassRow(row, classes[0].docs)));
}

function markSelectedClass() {
  const selectedId = String(getTermSelection().classId);
  for (const row of getElement("classes").rows) row.ariaCurrent = row.dataset.class === selectedId;
}

export function initializeOverview() {
  renderFigures();
  subscribe(["sort"], renderClasses);
  subscribe(["sort", "class"], markSelectedClass);
}
