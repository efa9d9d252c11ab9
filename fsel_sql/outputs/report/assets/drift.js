// The section on drift: class shares by period, and the significant changes.
import { report } from "./data.js";
import { createButton, createElement, createName, createTableRows, getElement, parseChart, replaceContent } from "./dom.js";
import { formatNumber, formatPercent } from "./formatting.js";
import { openSection } from "./view.js";

function createChangeChip({ kind, name, direction, share, other_share: otherShare }) {
  const isRising = direction === "rising";
  const attributes = { class: `chip ${direction}`, title: `${formatPercent(share)} of this period’s documents, ${formatPercent(otherShare)} of the others` };
  const content = [isRising ? "↑ " : "↓ ", createName(name)];
  if (kind === "term") return createButton(null, () => openSection("explorer", { term: name }, "term-details"), attributes, content);
  return createElement("span", attributes, content, ` ${formatPercent(share)}, otherwise ${formatPercent(otherShare)}`);
}

export function initializeDrift() {
  const { drift } = report;
  if (!drift) return;
  const createChips = (period, kind) => drift.changes.filter((change) => change.period === period && change.kind === kind).map(createChangeChip);
  getElement("drift").hidden = false;
  replaceContent("drift-note", `By ${drift.period} of `, createElement("code", null, drift.column), ". ",
    drift.changes.length ? "The table has the strongest classes and terms whose share in a period differs from that in the others"
      : "No class or term has a different share in one period than in the others",
    `, at a false discovery rate of ${formatPercent(drift.fdr)}.`);
  replaceContent("drift-chart", drift.chart && parseChart(drift.chart));
  replaceContent("drift-changes", createTableRows(["Period", "Documents", "Changes"], drift.periods.map(({ period, docs }) =>
    [period, formatNumber(docs), ["class", "term"].map((kind) => createElement("div", null, createChips(period, kind)))])));
}
