// The confusion cells { actual, predicted, docs }, and the matrix that displays them.
// With several labels, a null class pairs with a label that was only missed or only wrongly given.
import { getClassName, indexRows, model, readRows } from "./data.js";
import { createButton, createElement, createName } from "./dom.js";
import { formatDocumentCount } from "./formatting.js";

const MAX_COLUMN_NAME_LENGTH = 28;
const formatCompactNumber = new Intl.NumberFormat("en", { notation: "compact" }).format;

export const getCellKey = ({ actual, predicted }) => [actual, predicted].join();
export const describeCell = ({ actual, predicted, docs }) => `${getClassName(actual)} → ${getClassName(predicted)}: ${formatDocumentCount(docs)}`;

export const confusionCells = readRows("confusion_cells");
export const mistakeCells = confusionCells.filter((cell) => cell.actual !== cell.predicted).sort((a, b) => b.docs - a.docs);
const cellsByKey = indexRows(confusionCells, getCellKey);
const cellsByActual = Map.groupBy(confusionCells, (cell) => cell.actual);
const mistakeCellsBySide = ["actual", "predicted"].map((side) => Map.groupBy(mistakeCells, (cell) => cell[side]));

const sumDocuments = (cells = []) => cells.reduce((total, cell) => total + cell.docs, 0);

// The cells in which the class was missed, then those in which it was wrongly predicted.
export const getMistakeCells = (classId) => mistakeCellsBySide.flatMap((cellsByClass) => cellsByClass.get(classId) ?? []);
export const countMistakes = (classId) => sumDocuments(getMistakeCells(classId));

function createMatrixCell(cell, rowTotal, onSelect) {
  if (!cell) return createElement("td");
  const opacity = 0.08 + 0.92 * Math.sqrt(cell.docs / rowTotal);
  const classNames = cell.actual !== cell.predicted ? "mistake" : opacity > 0.7 ? "correct dark" : "correct";
  // The list of cells beside the matrix is the keyboard's route, so cells are not tab stops.
  const attributes = { class: classNames, style: `--opacity: ${opacity}`, title: describeCell(cell), "aria-label": describeCell(cell), tabindex: -1 };
  return createElement("td", null, createButton(getCellKey(cell), () => onSelect(cell), attributes, cell.docs < 1000 ? cell.docs : formatCompactNumber(cell.docs)));
}

export function createConfusionMatrix(classIds, onSelect) {
  const names = classIds.map(getClassName);
  // Long names do not fit above a column, so the columns then refer to numbered rows.
  const isNumbered = names.some((name) => name.length > MAX_COLUMN_NAME_LENGTH);
  const cellSize = Math.max(24, Math.min(64, Math.floor(520 / classIds.length)));
  const headingClass = isNumbered ? null : names.some((name) => new TextEncoder().encode(name).length * 7.5 > cellSize) ? "vertical" : "horizontal";
  const axisTitles = model.multi_label ? "Given →\nFound or missed ↓" : "Predicted →\nLabelled ↓";
  return createElement("table", { style: `--max-cell-size: ${cellSize}px; --class-count: ${classIds.length}` },
    createElement("tr", null, createElement("th", { class: "corner" }, axisTitles),
      names.map((name, index) => createElement("th", { scope: "col", title: name },
        createElement("span", { class: headingClass }, isNumbered ? index + 1 : name)))),
    classIds.map((actual, index) => {
      const rowTotal = sumDocuments(cellsByActual.get(actual));
      return createElement("tr", null,
        createElement("th", { scope: "row" }, createName(names[index]), isNumbered && createElement("small", null, ` ${index + 1}`)),
        classIds.map((predicted) => createMatrixCell(cellsByKey.get(getCellKey({ actual, predicted })), rowTotal, onSelect)));
    }));
}
