// The list of contents, which gives way to the results while something is searched for.

import { fill, h, setText } from "../shared/dom.js";
import { methodView } from "./operation.js";
import { searcher } from "./search.js";

/** @import { Chapter, Entry } from "./main.js" */

/** @param {Chapter[]} chapters */
export function contentsView(chapters) {
  /** Made at the first search, since that reads the whole page. @type {ReturnType<typeof searcher> | undefined} */
  let search;
  const label = "Search the reference";
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: showResults });
  const count = h("p", { role: "status" });
  const results = h("ul", { class: "results", "aria-label": "Results" });
  const all = h(
    "div",
    {},
    ...chapters.flatMap(({ title, entries }) => [
      h("h2", {}, title),
      h("ul", {}, ...entries.map((entry) => itemView(entry))),
    ]),
  );
  const form = h("form", { role: "search", onsubmit: openFirst }, box);
  const nav = h("nav", { "aria-label": "Contents" }, form, count, results, all);

  function showResults() {
    search ??= searcher(chapters.flatMap(({ entries }) => entries));
    const found = search(box.value);
    all.hidden = box.value.trim() !== "";
    setText(count, all.hidden ? `${found.length || "Nothing"} found` : "");
    fill(results, ...found.map((entry) => itemView(entry, entry.route?.path ?? chapterOf(entry))));
    nav.scrollTop = 0;
  }

  /** @param {Entry} entry */
  function chapterOf(entry) {
    return chapters.find(({ entries }) => entries.includes(entry))?.title;
  }

  /** @param {SubmitEvent} event */
  function openFirst(event) {
    event.preventDefault();
    results.querySelector("a")?.click();
  }

  return nav;
}

/**
 * @param {Entry} entry
 * @param {string} [place] Tells apart results with like names.
 */
function itemView({ name, route, article }, place) {
  const method = route && methodView(route.method);
  const text = h("span", {}, name, place && h("small", {}, place));
  return h("li", {}, h("a", { href: `#${article.id}` }, method, text));
}
