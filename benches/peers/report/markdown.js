// Writes a Markdown table. Rows and columns that were not measured are left out.

/**
 * @param {string[]} head
 * @param {string[][]} rows Each starts with its label
 */
export function markdown(head, rows) {
  const filled = rows.filter((row) => row.slice(1).some(Boolean));
  if (filled.length === 0) return "";
  /** @param {string[]} cells */
  const measured = (cells) => cells.filter((_, column) => filled.some((row) => row[column]));
  const [first, ...rest] = [head, ...filled].map((cells) => `| ${measured(cells).join(" | ")} |`);
  return [first, `|---|${"--:|".repeat(measured(head).length - 1)}`, ...rest].join("\n");
}
