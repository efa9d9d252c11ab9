// Choose the terms to plot for a class, by their share of documents inside and outside it.
import { classesById, corpus, report } from "./data.js";
import { getElement, replaceContent } from "./dom.js";
import { formatDocumentCount, formatNumber } from "./formatting.js";
import { createScatterPlot } from "./scatter_plot.js";
import { getTermList, getTermSelection } from "./term_lists.js";
import { subscribe, updateView } from "./view.js";
import { countDocuments } from "./vocabulary.js";

const SHARED_POINT_COUNT = 500;
const ONE_SIDED_POINT_COUNT = 70;
// The R2 low-discrepancy sequence, which gives each index a reproducible jitter.
const JITTER_STEPS = { x: 0.7548777, y: 0.5698403 };

// Separate equal counts by less than half a document; 0 is plotted at 0.5.
const addJitter = (count, phase) => (count || 0.5) + ((phase % 1) - 0.5) * (count ? 0.6 : 0.3);

function computePoints(selection, classSize, otherSize) {
  const listedRows = new Map(getTermList(selection).map((row) => [row.term, row]));
  return [...new Set([...listedRows.keys(), ...report.plotted_terms.terms])].map((term, index) => {
    const { total, byClass } = countDocuments(term, selection.n);
    const inClassCount = byClass.get(selection.classId) ?? 0;
    const { class_docs: classCount = inClassCount, other_docs: otherCount = total - inClassCount } = listedRows.get(term) ?? {};
    const [classShare, otherShare] = [classCount / classSize, otherCount / otherSize];
    const isListed = listedRows.has(term);
    return {
      term, classCount, otherCount, isListed,
      x: addJitter(otherCount, index * JITTER_STEPS.x) / otherSize,
      y: addJitter(classCount, index * JITTER_STEPS.y) / classSize,
      association: classShare > 2 * otherShare ? "positive" : otherShare > 2 * classShare ? "negative" : "neutral",
      // Listed terms in rank order, then those that are frequent or far from the diagonal.
      priority: isListed ? 1000 - index : Math.abs(Math.sqrt(classShare) - Math.sqrt(otherShare)) + 0.15 * Math.sqrt(classShare),
    };
  }).filter((point) => point.classCount || point.otherCount).sort((a, b) => b.priority - a.priority);
}

// Terms absent from one side all lie on one line, so fewer of them are kept.
function samplePoints(points, selectedTerm) {
  const sharedPoints = points.filter((point) => point.classCount && point.otherCount);
  const stride = Math.ceil(sharedPoints.length / SHARED_POINT_COUNT);
  const sample = new Set([
    ...sharedPoints.filter((_, index) => index < SHARED_POINT_COUNT || index % stride === 0),
    ...points.filter((point) => !point.classCount).slice(0, ONE_SIDED_POINT_COUNT),
    ...points.filter((point) => !point.otherCount).slice(0, ONE_SIDED_POINT_COUNT),
  ]);
  return points.filter((point) => sample.has(point) || point.term === selectedTerm);
}

function renderScatter() {
  const selection = getTermSelection();
  const classSize = Math.max(1, classesById.get(selection.classId).docs);
  const otherSize = Math.max(1, corpus.docs - classSize);
  const points = samplePoints(computePoints(selection, classSize, otherSize), selection.term).map((point) => ({
    ...point, tooltip: `${point.term}: ${formatDocumentCount(point.classCount)} of the class, ${formatNumber(point.otherCount)} of the rest`,
  }));
  replaceContent("scatter", createScatterPlot(points, {
    width: Math.max(280, getElement("scatter").clientWidth),
    xTitle: "Share of the other documents", yTitle: "Share of the class’s documents",
    xZero: 0.5 / otherSize, yZero: 0.5 / classSize,
    onSelect: (term) => updateView({ term, section: "explorer" }),
  }));
  markSelectedPoint();
}

function markSelectedPoint() {
  const { term } = getTermSelection();
  for (const point of getElement("scatter").querySelectorAll(".point")) point.classList.toggle("selected", point.dataset.term === term);
}

export function initializeTermScatter() {
  subscribe(["class", "metric", "n"], renderScatter);
  subscribe(["term"], markSelectedPoint);
  let renderedWidth = getElement("scatter").clientWidth;
  addEventListener("resize", () => {
    if (getElement("scatter").clientWidth === renderedWidth) return;
    renderedWidth = getElement("scatter").clientWidth;
    renderScatter();
  });
}
