// The view is the set of parameters in the URL's fragment, so it can be shared, reloaded and
// undone with Back. It holds names, not ids, so a link also works in a later report.
import { getElement } from "./dom.js";

const subscriptions = [];

export const getParameter = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

// Call `render` now, and whenever one of `parameterNames` changes.
export function subscribe(parameterNames, render) {
  const subscription = { parameterNames, render, renderedValues: null };
  subscriptions.push(subscription);
  renderIfChanged(subscription);
}

function renderIfChanged(subscription) {
  const values = JSON.stringify(subscription.parameterNames.map(getParameter));
  if (values === subscription.renderedValues) return;
  subscription.renderedValues = values;
  subscription.render();
}

// Apply `changes`, in which null removes a parameter, as one history entry.
export function updateView(changes, { replacesHistoryEntry = false } = {}) {
  const parameters = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value == null) parameters.delete(name);
    else parameters.set(name, value);
  }
  const fragment = `#${parameters}`;
  if (fragment !== location.hash) history[replacesHistoryEntry ? "replaceState" : "pushState"](null, "", fragment);
  subscriptions.forEach(renderIfChanged);
}

export function scrollToSection() {
  getElement(getParameter("section"))?.scrollIntoView();
}

// Apply `changes`, then scroll to `section` and move keyboard focus to `focusId` in it.
export function openSection(section, changes = {}, focusId = section) {
  updateView({ ...changes, section });
  scrollToSection();
  getElement(focusId).focus({ preventScroll: true });
}

addEventListener("popstate", () => subscriptions.forEach(renderIfChanged));
