// A log-log scatter plot as SVG, with greedy label placement.
import { createSvgElement } from "./dom.js";
import { formatPercent } from "./formatting.js";

const PLOT_MARGIN = { left: 58, right: 8, top: 6, bottom: 42 };
const SHARE_TICKS = [1e-6, 1e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1];
const MAX_LABEL_COUNT = 280;
const MAX_LABEL_CHARACTERS = 24;
const MIN_TICK_DISTANCE = 44;
// Candidate directions from a point to its label, in order of preference.
const LABEL_DIRECTIONS = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
const measuringContext = document.createElement("canvas").getContext("2d");

function createLogScale(minimum, maximum, start, end) {
  return (value) => start + (Math.log(value / minimum) / Math.log(maximum / minimum)) * (end - start);
}

function computeTicks(zero, maximum, scale) {
  const ticks = [{ label: "0", position: scale(zero) }];
  for (const share of SHARE_TICKS.filter((value) => value > 1.7 * zero && value <= maximum)) {
    if (Math.abs(scale(share) - ticks.at(-1).position) >= MIN_TICK_DISTANCE) ticks.push({ label: formatPercent(share), position: scale(share) });
  }
  return ticks;
}

const createBox = (x, y, halfWidth, halfHeight) => ({ left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight });
const isOverlapping = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const isInside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

function truncateLabel(term) {
  const characters = [...term];
  return characters.length > MAX_LABEL_CHARACTERS ? `${characters.slice(0, MAX_LABEL_CHARACTERS).join("")}…` : term;
}

// Set `label` on each marker that has free space beside it, in the order of `markers`.
function placeLabels(markers, plotBox, reservedBox) {
  const fontFamily = getComputedStyle(document.body).fontFamily;
  const labelledMarkers = markers.slice(0, MAX_LABEL_COUNT);
  const getMarkerBox = ({ cx, cy, radius }) => createBox(cx, cy, radius, radius);
  const obstacles = [reservedBox];
  for (const isListed of [true, false]) {
    const group = labelledMarkers.filter((marker) => marker.isListed === isListed);
    const fontSize = isListed ? 13 : 11;
    measuringContext.font = `${isListed ? 600 : 400} ${fontSize}px ${fontFamily}`;
    obstacles.push(...group.map(getMarkerBox));
    for (const marker of group) {
      const text = truncateLabel(marker.term);
      const halfWidth = measuringContext.measureText(text).width / 2 + 1;
      const halfHeight = fontSize / 2 + 1;
      const gap = marker.radius + 1;
      const box = LABEL_DIRECTIONS
        .map(([dx, dy]) => createBox(marker.cx + dx * (halfWidth + gap), marker.cy + dy * (halfHeight + gap), halfWidth, halfHeight))
        .find((candidate) => isInside(candidate, plotBox) && !obstacles.some((obstacle) => isOverlapping(candidate, obstacle)));
      if (!box) continue;
      obstacles.push(box);
      marker.label = createSvgElement("text", { x: box.left + 1, y: box.bottom - 0.25 * fontSize }, text);
    }
  }
}

// `points` are { term, x, y, association, isListed, tooltip }, in descending priority for a label.
// `xZero` and `yZero` are the coordinates that stand for a count of 0 on the log scales.
export function createScatterPlot(points, { width, xTitle, yTitle, xZero, yZero, onSelect }) {
  const height = Math.min(570, 1.15 * width);
  const plotBox = { left: PLOT_MARGIN.left, right: width - PLOT_MARGIN.right, top: PLOT_MARGIN.top, bottom: height - PLOT_MARGIN.bottom };
  const { left, right, top, bottom } = plotBox;
  const maxShare = Math.min(1.3, 1.5 * Math.max(...points.flatMap(({ x, y }) => [x, y]), 3 * xZero, 3 * yZero));
  const xScale = createLogScale(xZero / 2.4, maxShare, left, right);
  const yScale = createLogScale(yZero / 1.5, maxShare, bottom, top);
  const markers = points.map((point) => ({ ...point, cx: xScale(point.x), cy: yScale(point.y), radius: point.isListed ? 3.5 : 2.3 }));
  placeLabels(markers, plotBox, { left, right: left + 140, top, bottom: top + 18 });

  const createLine = (className, x1, y1, x2, y2) => createSvgElement("line", { class: className, x1, y1, x2, y2 });
  const createAxisText = (text, attributes) => createSvgElement("text", { class: "axis", "text-anchor": "middle", ...attributes }, text);
  const createMarker = ({ term, association, isListed, tooltip, cx, cy, radius, label }) => createSvgElement("g",
    { class: `point ${association} ${isListed ? "listed" : label ? "labelled" : ""}`, "data-term": term, onclick: () => onSelect(term) },
    createSvgElement("title", null, tooltip), createSvgElement("circle", { cx, cy, r: radius }), label);
  const diagonalStart = Math.max(xZero, yZero);
  return createSvgElement("svg", { width, height, role: "img", "aria-label": `${yTitle} against ${xTitle.toLowerCase()}` },
    computeTicks(xZero, maxShare, xScale).map(({ label, position }) =>
      [createLine("grid", position, top, position, bottom), createAxisText(label, { x: position, y: bottom + 16 })]),
    computeTicks(yZero, maxShare, yScale).map(({ label, position }) =>
      [createLine("grid", left, position, right, position), createAxisText(label, { x: left - 5, y: position + 4, "text-anchor": "end" })]),
    createAxisText(xTitle, { x: (left + right) / 2, y: height - 6 }),
    createAxisText(yTitle, { x: -(top + bottom) / 2, y: 11, transform: "rotate(-90)" }),
    createLine("diagonal", xScale(diagonalStart), yScale(diagonalStart), xScale(maxShare), yScale(maxShare)),
    createSvgElement("text", { class: "hint", x: left + 4, y: top + 12 }, "↖ Typical of the class"),
    markers.toReversed().map(createMarker));
}
