// The section on sweeps: the chart from Python, and the best cells.
import { readRows, report } from "./data.js";
import { createElement, createTableRows, getElement, parseChart, replaceContent } from "./dom.js";
import { formatNumber, formatScore } from "./formatting.js";

export function initializeSweep() {
  const cells = readRows("sweeps");
  if (!cells.length) return;
  const settingsByCell = cells.map((cell) => cell.settings.split(" "));
  const isCommonSetting = (setting) => settingsByCell.every((settings) => settings.includes(setting));
  getElement("sweep").hidden = false;
  replaceContent("sweep-chart", ["wide", "narrow"].map((layout) => createElement("div", { class: `${layout}-only` }, parseChart(report.sweep_charts[layout]))));
  replaceContent("sweep-cells", createTableRows(["Macro-F1", "Method", "Terms", "Settings"], cells.map((cell, index) => [
    formatScore(cell.macro_f1) + (cell.macro_f1_std == null ? "" : `\u00a0±\u00a0${formatScore(cell.macro_f1_std)}`),
    cell.method,
    formatNumber(cell.terms),
    settingsByCell[index].filter((setting) => !isCommonSetting(setting)).join(" "),
  ])));
}
