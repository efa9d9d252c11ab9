// DOM construction. Strings become text nodes or attribute values, and are never parsed as HTML.

export const getElement = (id) => document.getElementById(id);

function initializeElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element[name] = value;
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...flattenChildren(children));
  return element;
}

const flattenChildren = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

export const createElement = (tag, attributes, ...children) =>
  initializeElement(document.createElement(tag), attributes, children);

export const createSvgElement = (tag, attributes, ...children) =>
  initializeElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replace the children of the element `id`. Keyboard focus inside it moves to the new element
// with the same data-key, or to the container if there is none.
export function replaceContent(id, ...children) {
  const container = getElement(id);
  const focused = document.activeElement;
  const hadFocus = focused !== container && container.contains(focused);
  container.replaceChildren(...flattenChildren(children));
  if (!hadFocus) return;
  const successor = [...container.querySelectorAll("[data-key]")].find((element) => element.dataset.key === focused.dataset.key);
  if (!successor) container.tabIndex = -1;
  (successor ?? container).focus({ preventScroll: true });
}

export const createButton = (key, onclick, attributes, ...children) =>
  createElement("button", { "data-key": key, onclick, ...attributes }, children);

export const createNote = (...children) => createElement("p", { class: "note" }, children);

// Bidirectional isolation keeps a right-to-left name from reordering the text around it.
// A long name may wrap after its underscores and dots.
export const createName = (text) =>
  createElement("bdi", null, text.split(/(?<=[_.])/).map((part, index) => [index > 0 && createElement("wbr"), part]));

// A row filled to `fraction` of its width; a button if `attributes` has onclick.
export function createBar(label, value, fraction, { isMuted = false, ...attributes } = {}) {
  const style = `--fraction: ${100 * Math.max(0, fraction || 0)}%`;
  return createElement(attributes.onclick ? "button" : "div",
    { class: isMuted ? "bar muted" : "bar", style, "data-key": label, ...attributes },
    createElement("span", null, createName(label)), createElement("small", null, value));
}

export function createTableRows(headings, rows) {
  const createRow = (tag, cells) => createElement("tr", null, cells.map((cell) => createElement(tag, null, cell)));
  return [createRow("th", headings), rows.map((cells) => createRow("td", cells))];
}

// `svg` is a document written by fsel_sql.outputs.charts, whose serializer escaped its text.
export const parseChart = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
