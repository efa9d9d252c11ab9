// The panel on the selected term: its counts, its classes, its quotations and similar terms.
import { createConcordanceCommand } from "./commands.js";
import { classesById, corpus, getClassName, readRows } from "./data.js";
import { createBar, createButton, createElement, createName, createNote, getElement, replaceContent } from "./dom.js";
import { formatDocumentCount, formatNumber, formatPercent } from "./formatting.js";
import { highlightTerms } from "./highlighting.js";
import { getTermList, getTermSelection, keywords } from "./term_lists.js";
import { getParameter, subscribe, updateView } from "./view.js";
import { countDocuments, findTerm, getVocabularySize, isVocabularyLoaded, loadVocabulary, normalizeQuery, suggestTerms } from "./vocabulary.js";

const MAX_CLASS_BAR_COUNT = 5;
const MAX_QUOTED_CLASS_COUNT = 4;
const MAX_SUGGESTION_COUNT = 12;
const quotationsByTerm = Map.groupBy(readRows("quotations"), (row) => row.term);
const keywordsByTerm = Map.groupBy(keywords, (row) => row.term);

function createCountSummary(term, { classId, n }) {
  const describe = ({ total, byClass }) => [`${formatDocumentCount(total)}, ${formatNumber(byClass.get(classId) ?? 0)} of them in `, createName(getClassName(classId)), "."];
  const thresholdCounts = countDocuments(term, n);
  return createNote("In ", describe(countDocuments(term, 1)),
    n > 1 && (thresholdCounts.total ? [` ${n} times or more in `, describe(thresholdCounts)] : ` None has it ${n} times or more, so what follows is for n = 1.`));
}

const createKeywordSummary = (keyword) => createNote("As a keyword of ", createName(getClassName(keyword.class_id)),
  `: in ${formatDocumentCount(keyword.class_docs)} of the class and ${formatNumber(keyword.other_docs)} of the rest, with its inflections and without boilerplate.`);

// The rows { classId, count, share } of the classes that have `term`, by descending share.
function computeClassShares(term, n) {
  return [...countDocuments(term, n).byClass]
    .map(([classId, count]) => ({ classId, count, share: count / classesById.get(classId).docs }))
    .sort((a, b) => b.share - a.share);
}

function createClassBars(term, classShares, selectedClassId) {
  return classShares.filter(({ classId }, index) => index < MAX_CLASS_BAR_COUNT || classId === selectedClassId).map(({ classId, count, share }) =>
    createBar(getClassName(classId), `${formatPercent(share)} · ${formatNumber(count)}`, share / classShares[0].share, {
      isMuted: classId !== selectedClassId,
      onclick: () => updateView({ class: getClassName(classId), term, section: "explorer" }),
    }));
}

function createQuotations(term, n, classOrder) {
  const examples = (keywordsByTerm.get(term) ?? []).filter((row) => row.example).map((row) => ({ ...row, text: row.example, tf: 1 }));
  const uniqueQuotations = new Map([...examples, ...(quotationsByTerm.get(term) ?? [])].map((row) => [[row.class_id, row.text].join(), row]));
  const quotationsByClass = Map.groupBy(uniqueQuotations.values().filter(({ tf }) => tf >= n), (row) => row.class_id);
  if (!corpus.has_text) return createNote("The corpus holds counts, and no text to quote.");
  const classIds = [...new Set([...classOrder, ...quotationsByClass.keys()])].filter((classId) => quotationsByClass.has(classId));
  return [
    classIds.slice(0, MAX_QUOTED_CLASS_COUNT).map((classId) => [
      createElement("h4", null, getClassName(classId)),
      quotationsByClass.get(classId).map(({ text }) => createElement("blockquote", { dir: "auto" }, highlightTerms(text, [term]))),
    ]),
    createNote(classIds.length ? "For all quotations, run " : `This page has no quotation of it${n > 1 ? ` at n = ${n}` : ""}. Run `, createConcordanceCommand(term)),
  ];
}

function createSuggestions(query) {
  const suggestions = suggestTerms(query, MAX_SUGGESTION_COUNT);
  return suggestions.length > 0 && createElement("div", { class: "suggestions" }, createElement("h4", null, "Terms that contain it"),
    suggestions.map(({ term, documentCount }) => createButton(term, () => updateView({ term }), { class: "chip" },
      createName(term), " ", createElement("small", null, formatNumber(documentCount)))));
}

function createMissingTermNote(query) {
  const termCount = getVocabularySize();
  return createNote(termCount < corpus.terms
    ? `Not among the ${formatNumber(termCount)} terms on this page, which omits the rarest of ${formatNumber(corpus.terms)}.`
    : "Not a term of the training documents.", corpus.has_text && [" To search the database, run ", createConcordanceCommand(query)]);
}

function createTermDetails(query, selection) {
  const keywordTerm = [query, normalizeQuery(query)].find((text) => keywordsByTerm.has(text));
  const countedTerm = findTerm(query);
  const isSearch = getElement("search").value.trim() === query;
  if (!isVocabularyLoaded && (isSearch || !(countedTerm ?? keywordTerm))) {
    loadVocabulary().then(renderTermDetails);
    return createNote("Searching…");
  }
  const term = keywordTerm ?? countedTerm;
  if (term == null) return [createMissingTermNote(query), createSuggestions(query)];

  const keywordRows = keywordsByTerm.get(term) ?? [];
  const keyword = keywordRows.find((row) => row.class_id === selection.classId) ?? keywordRows[0];
  const n = countDocuments(countedTerm, selection.n).total ? selection.n : 1;
  const classShares = computeClassShares(countedTerm, n);
  const isListed = getTermList(selection).some((row) => row.term === term);
  return [
    countedTerm != null && ![query, normalizeQuery(query)].includes(countedTerm) && createNote("Counted as “", createName(countedTerm), "”."),
    countedTerm != null && createCountSummary(countedTerm, selection),
    keyword && keyword.class_docs !== countDocuments(countedTerm, 1).byClass.get(keyword.class_id) && createKeywordSummary(keyword),
    createClassBars(term, classShares, selection.classId),
    isSearch && createSuggestions(query),
    createQuotations(term, n, [...(isListed ? [selection.classId] : []), ...classShares.map(({ classId }) => classId)]),
  ];
}

function closeTermDetails() {
  updateView({ term: null });
  getElement("terms").focus({ preventScroll: true });
}

function renderTermDetails() {
  const selection = getTermSelection();
  const panel = getElement("term-details");
  // On a narrow screen, the panel of a chosen term is a sheet at the bottom of the viewport.
  panel.classList.toggle("open", getParameter("term") != null);
  replaceContent("term-details", selection.term != null && [
    createButton("close", closeTermDetails, { class: "close", "aria-label": "Close the term" }, "×"),
    createElement("h3", null, selection.term),
    createTermDetails(selection.term, selection),
  ]);
  panel.scrollTop = 0;
}

export function initializeTermDetails() {
  const search = getElement("search");
  let previousQuery = null;
  search.oninput = () => {
    // All keystrokes of one search share a history entry.
    const replacesHistoryEntry = previousQuery != null && previousQuery === getParameter("term");
    previousQuery = search.value.trim() || null;
    updateView({ term: previousQuery, section: "explorer" }, { replacesHistoryEntry });
  };
  subscribe(["class", "metric", "n", "term"], () => {
    if (search.value.trim() !== (getParameter("term") ?? "")) search.value = "";
    renderTermDetails();
  });
}
