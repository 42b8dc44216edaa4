// A corrected document has the name of the one that it corrects. With both in a store, an agent could cite either.

import { persist } from "../core/alerts.js";
import { getAll, remove } from "../core/api.js";
import { hasCode } from "../core/errors.js";

/** @import { StoreFile } from "./types.js" */

/**
 * The store's files that have the name of a new one, if the reader wants them replaced.
 * @param {string} path The store's.
 * @param {File[]} added
 */
export async function chooseOutdated(path, added) {
  const names = new Set(added.map((file) => file.name));
  const isNamesake = (/** @type {StoreFile} */ { filename }) => names.has(filename);
  const namesakes = await persist(() => getAll(`${path}/files`, { limit: "100" }, isNamesake));
  if (namesakes.length === 0) return [];

  const [{ filename }, ...others] = namesakes;
  const what = others.length > 0 ? `“${filename}” and ${others.length} more of these` : `“${filename}”`;
  return confirm(`This store already has ${what}. Replace? Cancel keeps both.`) ? namesakes : [];
}

/**
 * The file itself stays on the server. Two new files of one name both take the old one out.
 * @param {string} path
 * @param {string} id
 */
export async function takeOut(path, id) {
  try {
    await remove(`${path}/files/${id}`);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
  }
}
