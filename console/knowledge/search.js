// A box to try what an agent's search of a store would find.

import { fill, h, setText } from "../shared/dom.js";
import { send } from "../core/api.js";
import { messageOf, sentence } from "../core/errors.js";
import { facts } from "../core/format.js";

/** @import { SearchResult } from "./types.js" */

/** As many as an agent's `search_knowledge` returns. */
const PASSAGES = 8;

/** It searches on Enter and not while typing, since each search may be a paid call to a model. @param {string} path The store's. */
export function searchView(path) {
  const label = "Try a search";
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, dir: "auto" });
  const status = h("p", { class: "muted", role: "status" });
  const problem = h("p", { class: "callout failed", role: "alert" });
  const passages = h("ul", { "aria-label": "Passages" });
  /** Counts the searches, so that a slow answer does not replace a later one. */
  let latest = 0;

  function clear() {
    latest++;
    for (const part of [status, problem, passages]) fill(part);
  }

  /** @param {SubmitEvent} event */
  async function search(event) {
    event.preventDefault();
    clear();
    const own = latest;
    const query = box.value.trim();
    if (!query) return;
    setText(status, "Searching…");
    try {
      /** @type {{ data: SearchResult[], warning?: string }} */
      const { data, warning } = await send("POST", `${path}/search`, { query, max_num_results: PASSAGES });
      if (own !== latest) return;
      setText(status, facts(tally(data.length), warning && sentence(warning)));
      fill(passages, ...data.map(passageRow));
    } catch (error) {
      if (own !== latest) return;
      fill(status);
      setText(problem, messageOf(error));
    }
  }

  box.oninput = () => void (box.value || clear());
  const form = h(
    "form",
    { role: "search", onsubmit: search },
    box,
    h("button", { class: "button" }, "Search"),
  );
  return h("div", { class: "store-search" }, form, status, problem, passages);
}

/** @param {number} found */
function tally(found) {
  if (found === 0) return "No passage matches.";
  return found === 1 ? "1 passage" : `${found} passages, the best first`;
}

/** @param {SearchResult} result */
function passageRow({ filename, score, content: [{ text, page }] }) {
  const header = h(
    "header",
    {},
    h("span", { class: "title truncate", dir: "auto" }, filename),
    Boolean(page) && h("span", { class: "muted" }, `Page ${page}`),
    h("span", { class: "badge" }, `Score ${score.toFixed(2)}`),
  );
  const passage = h("p", { class: "text", dir: "auto" }, text.trim());
  return h("li", { class: "row" }, h("div", { class: "main" }, header, passage));
}
