// The reader's decisions on labels, and their download as a CSV file for `fsel relabel`.
import { createCommand } from "./commands.js";
import { getClassName, model, report, sortedClassNames } from "./data.js";
import { createButton, createElement, createName, getElement, replaceContent } from "./dom.js";
import { formatNumber } from "./formatting.js";

const STORAGE_KEY = `fsel-sql labels ${location.pathname}`;
const CSV_FILE_NAME = `${report.title}_labels.csv`;
// Formulas, and digits that a spreadsheet would alter. `fsel relabel` removes the apostrophe.
const SPREADSHEET_ESCAPE_PATTERN = /^'*(\s*[-+=@]|[\t\r]|0\d|\d{16})/;

const isSameLabelSet = (a, b) => a.length === b.length && a.every((label) => b.includes(label));

// Decisions are not in the URL, where Back would discard them. Without storage they last until a reload.
function accessStorage(action) {
  try {
    return action(localStorage);
  } catch (error) {
    if (error instanceof DOMException) return null;
    throw error;
  }
}

// id -> { originalLabels, labels }
const decisions = new Map();

function restoreDecisions(examples) {
  const storedDecisions = new Map(JSON.parse(accessStorage((storage) => storage.getItem(STORAGE_KEY))));
  for (const { id, labels } of examples) {
    const decision = storedDecisions.get(id);
    // A later report at the same path may already have other labels.
    if (decision && isSameLabelSet(decision.originalLabels, labels)) decisions.set(id, decision);
  }
}

const getChanges = () => [...decisions].filter(([, { originalLabels, labels }]) => !isSameLabelSet(originalLabels, labels));

function formatCsvField(text) {
  const escaped = SPREADSHEET_ESCAPE_PATTERN.test(text) ? `'${text}` : text;
  return `"${escaped.replaceAll('"', '""')}"`;
}

function downloadChanges() {
  const rows = getChanges().flatMap(([id, { labels }]) => (labels.length ? labels : [""]).map((label) => [id, label].map(formatCsvField).join()));
  // Excel requires the byte order mark to decode UTF-8.
  const url = URL.createObjectURL(new Blob(["\ufeff", ["id,label", ...rows, ""].join("\r\n")], { type: "text/csv" }));
  createElement("a", { href: url, download: CSV_FILE_NAME }).click();
  URL.revokeObjectURL(url);
}

function renderDownloadBar() {
  const changeCount = getChanges().length;
  getElement("download-bar").hidden = !changeCount;
  replaceContent("download-bar",
    createButton("download", downloadChanges, { class: "primary" }, `Download ${formatNumber(changeCount)} label change${changeCount === 1 ? "" : "s"}`),
    createElement("span", null, "Then run ", createCommand("relabel", CSV_FILE_NAME)));
}

function recordDecision(example, labels) {
  if (labels) decisions.set(example.id, { originalLabels: example.labels, labels });
  else decisions.delete(example.id);
  accessStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify([...decisions])));
  // A document can be both a mistake and a suspect label.
  for (const editor of document.querySelectorAll(".label-editor")) {
    if (editor.dataset.id === example.id) editor.dispatchEvent(new Event("decision"));
  }
  renderDownloadBar();
}

// With one label the buttons are exclusive choices. With several, each adds or removes its label.
function createLabelButton(label, onclick, { isSelected, isOriginal, isPredicted }) {
  if (model.multi_label) {
    const action = isSelected ? "Remove " : isOriginal ? "Restore " : "Accept ";
    return createButton(label, onclick, { class: isSelected === isOriginal ? null : "changed" }, action, createName(label));
  }
  return createButton(label, onclick, { "aria-pressed": isSelected }, isOriginal ? "Keep " : isPredicted ? "Accept " : "Use ", createName(label));
}

let editorCount = 0;

export function createLabelEditor(example) {
  const buttonsId = `label-buttons-${editorCount++}`;
  const predictedLabels = example.predicted == null ? [] : [getClassName(example.predicted)];
  const getDecidedLabels = () => decisions.get(example.id)?.labels;
  const getSelectedLabels = () => getDecidedLabels() ?? (model.multi_label ? example.labels : []);
  const selectLabel = (label) => recordDecision(example, model.multi_label ? [...new Set([...getSelectedLabels(), label])] : [label]);
  const deselectLabel = (label) => recordDecision(example, model.multi_label ? getSelectedLabels().filter((other) => other !== label) : null);
  const createButtons = () => [...new Set([...example.labels, ...predictedLabels, ...getSelectedLabels()])].map((label) => {
    const isSelected = getSelectedLabels().includes(label);
    return createLabelButton(label, () => (isSelected ? deselectLabel : selectLabel)(label), {
      isSelected, isOriginal: example.labels.includes(label), isPredicted: predictedLabels.includes(label),
    });
  });
  const classPicker = createElement("select", { "aria-label": "Other class" },
    new Option("Other class…", ""), sortedClassNames.map((name) => new Option(name, name)));
  // Arrow keys fire change on a closed list, so with several labels a button confirms the choice.
  const applyPickedClass = () => classPicker.value && selectLabel(classPicker.value);
  if (!model.multi_label) classPicker.onchange = applyPickedClass;
  const editor = createElement("div", { class: "label-editor", "data-id": example.id, role: "group", "aria-label": `Label of ${example.id}` },
    createElement("span", { id: buttonsId }, createButtons()), classPicker, model.multi_label && createButton(null, applyPickedClass, null, "Add"));
  editor.addEventListener("decision", () => {
    if (!getSelectedLabels().includes(classPicker.value)) classPicker.value = "";
    replaceContent(buttonsId, createButtons());
  });
  return editor;
}

export function initializeRelabeling(examples) {
  restoreDecisions(examples);
  renderDownloadBar();
}
