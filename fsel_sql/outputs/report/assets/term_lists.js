// Each class's ranked terms, and the list that the view selects.
import { classes, classesByName, indexRows, readRows, report } from "./data.js";
import { getParameter } from "./view.js";

export const metrics = readRows("metrics");
export const keywords = readRows("keywords");
const keywordsByClass = Map.groupBy(keywords, (row) => row.class_id);
const rankings = indexRows(readRows("rankings"), (row) => [row.metric, row.n, row.class_id].join());

// A null metric selects the keywords.
export const defaultMetric = keywords.length ? null : metrics[0].name;

// The rows { term, score } of one list; keywords also have class_docs, other_docs and example.
export function getTermList({ classId, metric, n }) {
  if (metric == null) return keywordsByClass.get(classId) ?? [];
  const { terms = [], scores } = rankings.get([metric, n, classId].join()) ?? {};
  return terms.map((term, index) => ({ term, score: scores[index] }));
}

// The view's { classId, metric, n, term }, with defaults for missing and invalid parameters.
export function getTermSelection() {
  const classId = (classesByName.get(getParameter("class")) ?? classes[0]).class_id;
  const n = report.thresholds.find((threshold) => String(threshold) === getParameter("n")) ?? 1;
  // Keywords have no threshold, so a higher n implies a metric.
  const metric = metrics.find(({ name }) => name === getParameter("metric"))?.name ?? (n > 1 ? metrics[0].name : defaultMetric);
  return { classId, metric, n, term: getParameter("term") || getTermList({ classId, metric, n })[0]?.term };
}
