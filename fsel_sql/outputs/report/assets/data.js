// Decode and index the data embedded by page.py.
import { getElement } from "./dom.js";

export function decodeJson(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export const report = await decodeJson(getElement("data").textContent);
export const { corpus, model, quality } = report;

// The rows of a column-oriented table; none if the report does not have it.
export function readRows(tableName) {
  const columns = Object.entries(report.tables[tableName] ?? {});
  return (columns[0]?.[1] ?? []).map((_, index) => {
    const row = {};
    for (const [name, values] of columns) row[name] = values[index];
    return row;
  });
}

export const indexRows = (rows, getKey) => new Map(rows.map((row) => [getKey(row), row]));

export const classes = readRows("classes");
export const classesById = indexRows(classes, (row) => row.class_id);
export const classesByName = indexRows(classes, (row) => row.class);

// Confusion cells can name classes beyond the largest ones, which `classes` holds.
const namedClassesById = indexRows([...classes, ...readRows("confused_classes")], (row) => row.class_id);
export const getClassName = (classId) => namedClassesById.get(classId)?.class ?? "(none)";

// Fold the characters that the database's token rules fold, such as ’ to '. The length is kept.
export const foldVariants = (text) => text.replace(/[^\0-\x7f]/g, (character) => report.character_variants[character.toLowerCase()] ?? character);

export const compareNames = new Intl.Collator("en", { numeric: true }).compare;
export const sortedClassNames = classes.map((row) => row.class).sort(compareNames);
