// Reads CSV and TSV.

/**
 * A quoted cell can hold separators, line breaks and doubled quotes. A quote anywhere else is a plain character.
 * @param {string} text
 * @param {string} separator
 * @returns {Generator<string[]>}
 */
export function* rowsOf(text, separator) {
  const end = `${separator}|\\r\\n?|\\n|$`;
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\\r\\n]*))(${end})`, "y");
  /** @type {string[]} */
  let row = [];
  while (cell.lastIndex < text.length || row.length > 0) {
    const [, quoted, plain, ending] = cell.exec(text) ?? [];
    row.push(quoted?.replaceAll('""', '"') ?? plain);
    if (ending === separator) continue;
    yield row;
    row = [];
  }
}

/** Where the comma is the decimal sign, spreadsheets write CSV with semicolons. @param {string} text */
export function csvSeparator(text) {
  const width = (/** @type {string} */ separator) => rowsOf(text, separator).next().value?.length ?? 0;
  return width(";") > width(",") ? ";" : ",";
}
