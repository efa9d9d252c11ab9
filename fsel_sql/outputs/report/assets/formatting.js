// Numbers as text.

export const formatNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;

// A fraction on the 0 to 100 scale of F1, precision and recall.
export const formatScore = (fraction) => (fraction == null ? "" : (100 * fraction).toFixed(1));

export const formatPercent = (fraction) => `${formatNumber((100 * fraction).toPrecision(fraction > 0.99 ? 3 : 2))}%`;

export const formatDocumentCount = (count) => `${formatNumber(count)} document${count === 1 ? "" : "s"}`;
