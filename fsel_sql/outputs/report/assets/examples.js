// Misclassified documents as cards: an excerpt, the deciding terms and a label editor.
import { createDocumentCommand } from "./commands.js";
import { getClassName, model, readRows, report } from "./data.js";
import { createButton, createElement, createName, createNote } from "./dom.js";
import { formatPercent } from "./formatting.js";
import { highlightTerms } from "./highlighting.js";
import { createLabelEditor } from "./relabeling.js";

// Suspect labels have a confidence; mistakes have none.
export const examples = readRows("examples");

function createExampleText(example, getMarkClass) {
  const highlight = (text) => highlightTerms(text, example.terms, getMarkClass);
  const paragraph = createElement("p", { class: "text", dir: "auto" }, highlight(example.excerpt));
  if (example.text == null) return paragraph;
  const truncationNote = example.is_truncated ? createNote("The page holds only the start. For the rest, run ", createDocumentCommand(example.id)) : "";
  const toggleText = ({ currentTarget: button }) => {
    const isExpanded = paragraph.classList.toggle("expanded");
    paragraph.replaceChildren(...highlight(isExpanded ? example.text : example.excerpt), isExpanded ? truncationNote : "");
    button.ariaExpanded = isExpanded;
    button.textContent = isExpanded ? "Show the excerpt" : "Show the document";
  };
  return [paragraph, createButton(null, toggleText, { class: "link expand", "aria-expanded": false }, "Show the document")];
}

export function createExampleCard(example) {
  const getMarkClass = (termIndex) => (example.contributions[termIndex] > 0 ? "predicted" : "actual");
  const createLabel = (side, text) => createElement("b", { class: side }, createName(text));
  const isRelabelled = example.actual != null && !example.labels.includes(getClassName(example.actual));
  return createElement("article", null,
    createElement("small", null, createElement("bdi", { class: "id" }, example.id), " · labelled ", createLabel("actual", example.labels.join(", ")),
      isRelabelled && [" (", createName(getClassName(example.actual)), " when the model was trained)"],
      model.multi_label && example.actual != null && [", missed ", createLabel("actual", getClassName(example.actual))],
      example.predicted != null && [", predicted ", createLabel("predicted", getClassName(example.predicted))],
      example.confidence != null && ` · confidence\u00a0${formatPercent(example.confidence)}`),
    example.excerpt != null && createExampleText(example, getMarkClass),
    createElement("div", null, example.terms.map((term, index) =>
      createElement("span", { class: `chip ${getMarkClass(index)}` }, createName(term), ` ${Math.abs(example.contributions[index]).toFixed(2)}`))),
    createLabelEditor(example));
}

export function createMarkLegend(isHeldOut) {
  if (!model.is_linear) return "This model has no term weights, so no terms are marked.";
  return ["Terms favour ", createElement("mark", { class: "predicted" }, "the prediction"), " or ",
    createElement("mark", { class: "actual" }, model.multi_label ? "the labels as given" : "the label"), ". ",
    isHeldOut && !report.is_refitted && "The weights are those of the final model, which was trained on these documents."];
}
