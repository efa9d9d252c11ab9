// The controls and lists of one class against the rest.
import { corpus, getClassName, readRows, report, sortedClassNames } from "./data.js";
import { createBar, createButton, createElement, createName, createNote, getElement, replaceContent } from "./dom.js";
import { formatDocumentCount, formatNumber } from "./formatting.js";
import { defaultMetric, getTermList, getTermSelection, metrics } from "./term_lists.js";
import { subscribe, updateView } from "./view.js";
import { countDocuments } from "./vocabulary.js";

const SHORT_DOCUMENT_TOKEN_COUNT = 50;
const KEYWORDS_DESCRIPTION = "Keywords are the words and phrases that distinguish the class, without function words and boilerplate.";

const updateExplorer = (changes) => updateView({ ...changes, section: "explorer" });

function renderControls() {
  const { classId, metric, n } = getTermSelection();
  const { description = KEYWORDS_DESCRIPTION, advice } = metrics.find(({ name }) => name === metric) ?? {};
  getElement("class").value = getClassName(classId);
  getElement("metric").value = metric ?? "";
  replaceContent("n", report.thresholds.map((threshold) =>
    createButton(threshold, () => updateExplorer({ n: threshold }), { "aria-pressed": threshold === n }, threshold)));
  replaceContent("terms-title", createName(getClassName(classId)), " against the rest");
  replaceContent("metric-note", description, " ", advice, " Select a term to read it in context.");
}

function renderTermList() {
  const selection = getTermSelection();
  const rows = getTermList(selection);
  replaceContent("term-list",
    rows.map(({ term, score }) => createBar(term, formatNumber(score), score / rows[0].score,
      { onclick: () => updateExplorer({ term }), "aria-current": term === selection.term })),
    !rows.length && createNote(selection.metric == null
      ? "This class has too few documents for keywords. Select a metric to rank its terms."
      : `No term favours this class at n = ${selection.n}.`));
}

function renderVanishingTerms() {
  const selection = getTermSelection();
  const { classId } = selection;
  const metric = selection.metric ?? metrics[0].name;
  const n = Math.max(2, selection.n);
  const [initialTerms, remainingTerms] = [1, n].map((threshold) => getTermList({ classId, metric, n: threshold }).map(({ term }) => term));
  const vanishingTerms = initialTerms.filter((term) => !remainingTerms.includes(term));
  const createTermBar = (term) => {
    const [initialCount, remainingCount] = [1, n].map((threshold) => countDocuments(term, threshold).byClass.get(classId) ?? 0);
    const openTerm = () => {
      updateExplorer({ term });
      getElement("term-details").scrollIntoView({ block: "nearest" });
    };
    return createBar(term, `${formatNumber(initialCount)} → ${formatDocumentCount(remainingCount)}`, remainingCount / initialCount, { onclick: openTerm });
  };
  replaceContent("vanishing-terms",
    createElement("h3", null, `${vanishingTerms.length} of the best ${initialTerms.length} terms of `, createName(getClassName(classId)), ` by ${metric} leave the list at n = ${n}`),
    createElement("div", { class: "bar-grid" }, vanishingTerms.map(createTermBar)));
}

export function initializeExplorer() {
  replaceContent("class", sortedClassNames.map((name) => new Option(name, name)));
  replaceContent("metric", defaultMetric == null && new Option("keywords", ""), metrics.map(({ name }) => new Option(name)));
  getElement("class").onchange = ({ target }) => updateExplorer({ class: target.value, term: null });
  getElement("metric").onchange = ({ target }) => updateExplorer(target.value ? { metric: target.value } : { metric: null, n: null });
  replaceContent("threshold-note", "Signatures, headers and other boilerplate occur once in many documents, so they drop out when a term has to be repeated.",
    corpus.tokens < SHORT_DOCUMENT_TOKEN_COUNT * corpus.docs && " These documents are short and repeat few terms, so the threshold removes their content too.");
  replaceContent("feature-space", readRows("feature_space").filter(({ terms }) => terms).map(({ n, terms, share }) => createBar(`n = ${n}`, formatNumber(terms), share)));
  subscribe(["class", "metric", "n"], renderControls);
  subscribe(["class", "metric", "n"], renderVanishingTerms);
  subscribe(["class", "metric", "n", "term"], renderTermList);
}
