// Mark the occurrences of terms in a text.
import { foldVariants, indexRows, readRows } from "./data.js";
import { createElement } from "./dom.js";

const patternsByTerm = indexRows(readRows("patterns"), (row) => row.term);

const isWordCharacter = (character = "") =>
  /[\p{L}\p{N}]/u.test(character) && !/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(character);

function findOccurrences(text, term, termIndex) {
  const { pattern, has_word_boundaries: hasWordBoundaries } = patternsByTerm.get(term) ?? {};
  if (!pattern) return [];
  return [...text.matchAll(new RegExp(pattern, "giu"))]
    .map((match) => ({ termIndex, start: match.index, end: match.index + match[0].length }))
    .filter(({ start, end }) => !hasWordBoundaries || !(isWordCharacter(text[start - 1]) || isWordCharacter(text[end])));
}

// Return `text` as strings and <mark> elements, whose class is getMarkClass(index in `terms`).
export function highlightTerms(text, terms, getMarkClass = () => null) {
  const foldedText = foldVariants(text);
  const occurrences = terms.flatMap((term, termIndex) => findOccurrences(foldedText, term, termIndex));
  const nodes = [];
  let offset = 0;
  for (const { termIndex, start, end } of occurrences.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start < offset) continue;
    nodes.push(text.slice(offset, start), createElement("mark", { class: getMarkClass(termIndex) }, text.slice(start, end)));
    offset = end;
  }
  return [...nodes, text.slice(offset)];
}
