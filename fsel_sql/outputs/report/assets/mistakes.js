// The section on mistakes: which classes the matrix shows, and the documents of the selected cell.
import { createCommand, createModelCommand } from "./commands.js";
import { confusionCells, createConfusionMatrix, describeCell, getCellKey, getMistakeCells, mistakeCells } from "./confusion.js";
import { classes, classesByName, compareNames, getClassName, model, quality, sortedClassNames } from "./data.js";
import { createNote, getElement, replaceContent } from "./dom.js";
import { createExampleCard, createMarkLegend, examples } from "./examples.js";
import { getParameter, subscribe, updateView } from "./view.js";

const MAX_MATRIX_CLASS_COUNT = 24;
const MAX_LISTED_CELL_COUNT = 200;
const mistakesByCell = Map.groupBy(examples.filter((example) => example.confidence == null), getCellKey);

const getFilterClassId = () => classesByName.get(getParameter("mistakes"))?.class_id;
const getMatrixMode = () => (["f1", "all"].includes(getParameter("matrix")) ? getParameter("matrix") : "confused");
const getCellParameters = (cell) => Object.fromEntries(["actual", "predicted"].map((side) => [side, cell[side] == null ? "" : getClassName(cell[side])]));

// The mistake cells that the view selects, in descending priority for the matrix.
function getFilteredCells() {
  if (getFilterClassId() != null) return getMistakeCells(getFilterClassId());
  if (getMatrixMode() !== "f1") return mistakeCells;
  const worstClasses = classes.filter((row) => row.f1 != null).sort((a, b) => a.f1 - b.f1);
  return [...new Set(worstClasses.flatMap((row) => getMistakeCells(row.class_id).slice(0, 1)))];
}

function getSelectedCell() {
  const [requestedActual, requestedPredicted] = ["actual", "predicted"].map(getParameter);
  return confusionCells.find((cell) => {
    const { actual, predicted } = getCellParameters(cell);
    return actual === requestedActual && predicted === requestedPredicted;
  }) ?? getFilteredCells()[0];
}

function getMatrixClassIds() {
  const filterClassId = getFilterClassId();
  const showsAll = filterClassId == null && (classes.length <= MAX_MATRIX_CLASS_COUNT || getMatrixMode() === "all" || !mistakeCells.length);
  const confusedIds = new Set([filterClassId, ...getFilteredCells().flatMap((cell) => [cell.actual, cell.predicted])].filter((id) => id != null));
  const classIds = showsAll ? classes.map((row) => row.class_id) : [...confusedIds].slice(0, MAX_MATRIX_CLASS_COUNT);
  classIds.sort((a, b) => compareNames(getClassName(a), getClassName(b)));
  return model.multi_label ? [...classIds, null] : classIds;
}

const selectCell = (cell) => updateView({ ...getCellParameters(cell), section: "mistakes" });

function renderMatrix() {
  getElement("mistakes-class").value = getFilterClassId() == null ? "" : getParameter("mistakes");
  getElement("matrix-mode").value = getMatrixMode();
  getElement("matrix-mode").parentElement.hidden = classes.length <= MAX_MATRIX_CLASS_COUNT || getFilterClassId() != null;
  replaceContent("matrix", createConfusionMatrix(getMatrixClassIds(), (cell) => {
    selectCell(cell);
    // On a narrow screen the documents are below the matrix.
    if (getElement("cell").getBoundingClientRect().top > getElement("matrix").getBoundingClientRect().bottom) getElement("cell").scrollIntoView();
  }));
}

function createCellDocuments(cell) {
  if (!cell) return createNote("There are no mistakes.");
  if (cell.actual === cell.predicted) return createNote("These were predicted correctly.");
  const cellExamples = mistakesByCell.get(getCellKey(cell)) ?? [];
  return [
    cellExamples.map(createExampleCard),
    cellExamples.length < cell.docs && createNote(`This page holds ${cellExamples.length} of them. For all predictions, run `, createCommand("sql", "FROM predictions")),
  ];
}

function renderSelectedCell() {
  const selectedCell = getSelectedCell();
  const listedCells = [...new Set([...getFilteredCells().slice(0, MAX_LISTED_CELL_COUNT), selectedCell])].filter(Boolean);
  const picker = getElement("cell");
  picker.hidden = !selectedCell;
  picker.onchange = () => selectCell(listedCells[picker.selectedIndex]);
  replaceContent("cell", listedCells.map((cell) => new Option(describeCell(cell), getCellKey(cell), false, cell === selectedCell)));
  for (const button of getElement("matrix").querySelectorAll("button")) button.ariaCurrent = button.dataset.key === picker.value;
  replaceContent("cell-documents", createCellDocuments(selectedCell));
  getElement("cell-documents").scrollTop = 0;
}

export function initializeMistakes() {
  if (!quality) {
    replaceContent("mistakes-note", !model ? "There is no model yet. Run " : model.stale ? "The model is stale, so it cannot be evaluated. Run " : "The model has not been evaluated. Run ",
      createModelCommand(model && !model.stale ? "evaluate" : "train"), " and write the report again.");
    return;
  }
  getElement("mistakes-browser").hidden = false;
  replaceContent("mistakes-note", "Select a cell to read its documents. ",
    model.multi_label && "Each missed label of a document is paired with each wrongly given one, or with (none). ", createMarkLegend(quality.method !== "test"));
  replaceContent("mistakes-class", new Option("All classes", ""), sortedClassNames.map((name) => new Option(name, name)));
  const updateFilter = (name) => ({ target }) => updateView({ [name]: target.value || null, actual: null, predicted: null, section: "mistakes" });
  getElement("mistakes-class").onchange = updateFilter("mistakes");
  getElement("matrix-mode").onchange = updateFilter("matrix");
  subscribe(["mistakes", "matrix"], renderMatrix);
  subscribe(["mistakes", "matrix", "actual", "predicted"], renderSelectedCell);
}
