// The section on repeated passages.
import { createCommand } from "./commands.js";
import { readRows } from "./data.js";
import { createElement, createName, createTableRows, getElement, replaceContent } from "./dom.js";
import { formatNumber } from "./formatting.js";

function createClassDistribution({ classes: names, class_docs: counts, class_count: classCount }) {
  return [
    names.map((name, index) => createElement("span", { class: "chip" }, createName(name), ` ${formatNumber(counts[index])}`)),
    classCount > names.length && createElement("small", null, `and ${formatNumber(classCount - names.length)} more`),
  ];
}

export function initializeBoilerplate() {
  const passages = readRows("boilerplate");
  if (!passages.length) return;
  const passageCount = passages[0].passage_count;
  getElement("boilerplate").hidden = false;
  replaceContent("boilerplate-note", "Repeated passages, such as signatures and footers. They do not count towards keywords; the model still uses them. ",
    passages.length < passageCount && [`These are the ${passages.length} most frequent of ${formatNumber(passageCount)}. For all, run `, createCommand("sql", "FROM boilerplate")]);
  replaceContent("boilerplate-passages", createTableRows(["Documents", "Passage", "Classes"],
    passages.map((row) => [formatNumber(row.docs), createName(row.passage), createClassDistribution(row)])));
}
