// Tells the loading of a skill from other tool calls.

import { facts } from "../core/format.js";

/**
 * The skill that a call loads, with the file if it asks for one.
 * @param {string} tool
 * @param {{ name?: unknown, file?: unknown }} values As the model wrote them.
 */
export function loadedSkill(tool, values) {
  if (tool !== "load_skill" || typeof values.name !== "string") return undefined;
  return facts(values.name, typeof values.file === "string" && values.file);
}
