// The section on suspect labels.
import { createModelCommand } from "./commands.js";
import { model } from "./data.js";
import { getElement, replaceContent } from "./dom.js";
import { createExampleCard, createMarkLegend, examples } from "./examples.js";

function describeSuspects(suspectCount) {
  if (suspectCount) {
    return ["The training documents that cross-validation most confidently puts in another class. ",
      "Keep or change their labels, then download the changes. ", createMarkLegend(true)];
  }
  if (model.calibrated) return "Cross-validation agrees with every label.";
  if (model.stale) return "These require a cross-validation of a model that is not stale.";
  return ["These require a cross-validation, which has not been run. Run ", createModelCommand("calibrate"), " and write the report again."];
}

export function initializeSuspects() {
  if (!model) return;
  const suspects = examples.filter((example) => example.confidence != null);
  getElement("suspects").hidden = false;
  replaceContent("suspects-note", describeSuspects(suspects.length));
  replaceContent("suspect-documents", suspects.map(createExampleCard));
}
