// The entry point.
import { initializeBoilerplate } from "./boilerplate.js";
import { createButton, replaceContent } from "./dom.js";
import { initializeDrift } from "./drift.js";
import { examples } from "./examples.js";
import { initializeExplorer } from "./explorer.js";
import { initializeMistakes } from "./mistakes.js";
import { initializeOverview } from "./overview.js";
import { initializePrecisionCoverage } from "./precision_coverage.js";
import { initializeRelabeling } from "./relabeling.js";
import { initializeSuspects } from "./suspects.js";
import { initializeSweep } from "./sweep.js";
import { initializeTermDetails } from "./term_details.js";
import { initializeTermScatter } from "./term_scatter.js";
import { openSection, scrollToSection } from "./view.js";

initializeRelabeling(examples);
initializeOverview();
initializeExplorer();
initializeTermDetails();
initializeTermScatter();
initializeBoilerplate();
initializeDrift();
initializeMistakes();
initializeSuspects();
initializePrecisionCoverage();
initializeSweep();
replaceContent("navigation", [...document.querySelectorAll("[data-title]:not([hidden])")].map((section) =>
  createButton(section.id, () => openSection(section.id), { class: "link" }, section.dataset.title)));
scrollToSection();
document.body.dataset.ready = "";
