// Document counts by term. The plotted terms are decoded at once; all others on the first search.
import { decodeJson, foldVariants, report } from "./data.js";
import { getElement } from "./dom.js";

const OMITTED_CLASS_ID = -1;

// term -> { block, start, end, documentCount }: its range in a block of vocabulary.py.
const rangesByTerm = new Map();
const termsByInflection = new Map();
let vocabularyPromise = null;
export let isVocabularyLoaded = false;

function indexBlock(block) {
  let start = 0;
  block.terms.forEach((term, index) => {
    const end = start + block.row_counts[index];
    let documentCount = 0;
    for (let row = start; row < end; row++) documentCount += block.docs[row] - block.repeated_docs[row];
    rangesByTerm.set(term, { block, start, end, documentCount });
    for (const word of block.inflections[index] ?? []) termsByInflection.set(word, term);
    start = end;
  });
}

indexBlock(report.plotted_terms);

export function loadVocabulary() {
  const encodedBlocks = getElement("vocabulary").textContent.split(" ").filter(Boolean);
  vocabularyPromise ??= Promise.all(encodedBlocks.map(decodeJson)).then((blocks) => {
    blocks.forEach(indexBlock);
    isVocabularyLoaded = true;
  });
  return vocabularyPromise;
}

export const getVocabularySize = () => rangesByTerm.size;

// The documents in which `term` occurs at least `n` times: { total, byClass: Map(class id -> count) }.
export function countDocuments(term, n) {
  const { block, start = 0, end = 0 } = rangesByTerm.get(term) ?? {};
  const counts = { total: 0, byClass: new Map() };
  for (let row = start; row < end; row++) {
    if (block.frequencies[row] < n) continue;
    const classId = block.class_ids[row];
    counts.total += block.docs[row] - block.repeated_docs[row];
    if (classId !== OMITTED_CLASS_ID) counts.byClass.set(classId, (counts.byClass.get(classId) ?? 0) + block.docs[row]);
  }
  return counts;
}

export const normalizeQuery = (query) => foldVariants(query.normalize("NFKC").toLowerCase()).replace(/\s+/g, " ");

// The term that `query` is counted as, or undefined.
export function findTerm(query) {
  const normalized = normalizeQuery(query);
  return [query, normalized, normalized.replaceAll("ß", "ss")].find((term) => rangesByTerm.has(term)) ?? termsByInflection.get(normalized);
}

// Up to `limit` other terms that contain `query`: prefix matches first, then by document count.
export function suggestTerms(query, limit) {
  const normalized = normalizeQuery(query);
  const suggestions = [];
  for (const [term, { documentCount }] of rangesByTerm) {
    if (term !== normalized && term.includes(normalized)) suggestions.push({ term, documentCount, isPrefix: term.startsWith(normalized) });
  }
  return suggestions.sort((a, b) => b.isPrefix - a.isPrefix || b.documentCount - a.documentCount).slice(0, limit);
}
