// Shell commands that the reader can copy, for what the page does not hold.
import { model, report } from "./data.js";
import { createElement } from "./dom.js";

const quoteArgument = (text) => (/^[\p{L}\p{N}_.\/-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function createCommand(name, ...values) {
  const words = ["fsel", name, report.database ?? "DB", ...values];
  return createElement("code", null, words.map(quoteArgument).join(" "));
}

export const createModelCommand = (name) =>
  createCommand(name, ...(model && model.name !== "default" ? ["--model", model.name] : []));

// `--` keeps a term that starts with a hyphen from being parsed as an option.
export const createConcordanceCommand = (term) => createCommand("concordance", ...(term.startsWith("-") ? ["--"] : []), term);

export const createDocumentCommand = (id) =>
  createCommand("sql", `SELECT text FROM documents WHERE id = ${id.includes("$") ? `'${id.replaceAll("'", "''")}'` : `$$${id}$$`}`);
