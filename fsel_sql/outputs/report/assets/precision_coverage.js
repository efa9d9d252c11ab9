// The section on precision and coverage: the curve from Python, and the coverage of each class.
import { createModelCommand } from "./commands.js";
import { model, report } from "./data.js";
import { createElement, createName, createTableRows, getElement, parseChart, replaceContent } from "./dom.js";
import { formatPercent } from "./formatting.js";

const createCoverageRow = ({ class: name, coverages, thresholds }) => [
  name == null ? createElement("b", null, "All classes") : createName(name),
  ...coverages.map((coverage, index) => (coverage == null
    ? createElement("small", null, "not reached")
    : [formatPercent(coverage), " ", createElement("small", null, `at\u00a0≥\u00a0${thresholds[index]}`)])),
];

export function initializePrecisionCoverage() {
  if (!model || (model.stale && !model.calibrated)) return;
  getElement("coverage").hidden = false;
  if (!report.precision_coverage) {
    replaceContent("coverage-note", "This requires a cross-validation. Run ", createModelCommand("calibrate"), " and write the report again.");
    return;
  }
  const { chart, precisions, rows } = report.precision_coverage;
  replaceContent("coverage-note", "Accepting only confident predictions raises precision and lowers coverage, the share of predictions accepted. ",
    "The table has the highest coverage at each precision, with a margin for sampling error, and its confidence threshold. All figures are from held-out folds.");
  replaceContent("coverage-chart", parseChart(chart));
  replaceContent("coverage-table", createTableRows(["Predicted class", ...precisions.map((precision) => `Precision ${formatPercent(precision)}`)], rows.map(createCoverageRow)));
}
