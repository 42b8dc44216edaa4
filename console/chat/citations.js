// An answer's sources: a number in the text and a chip below it, both of which open the passage.

import { h, showDialog } from "../shared/dom.js";
import { facts } from "../core/format.js";
import { externalLink } from "./attachments.js";

/** @import { Citation, Message, Part } from "../types.js" */

/** Code, in which a marker stays as it is, or what may be a marker. */
const CODE_OR_MARKER = /```[^]*?```|`[^`\n]*`|\[[^[\]\s]+\]/g;
const SOURCE_HASH = /^#source-(\d+)$/;
/** Keeps a number on the line of its word, and a "!" before it from making an image of it. */
const WORD_JOINER = "\u2060";

/** Markdown that was parsed ahead is found by its part, so each is made once. @type {WeakMap<Part[], Part[]>} */
const linked = new WeakMap();

/**
 * A message's parts, with a numbered link in place of each marker that names a source.
 * @param {Pick<Message, "parts"> & Partial<Message>} message
 */
export function citingParts({ parts, citations = [] }) {
  if (citations.length === 0) return parts;
  /** @param {string} match */
  const link = (match) => {
    const number = citations.findIndex(({ marker }) => marker === match) + 1;
    return number ? `${WORD_JOINER}[${number}](<${new URL(`#source-${number}`, location.href)}>)` : match;
  };
  const result =
    linked.get(parts) ??
    parts.map((part) =>
      part.type === "text" ? { ...part, text: part.text.replace(CODE_OR_MARKER, link) } : part,
    );
  linked.set(parts, result);
  return result;
}

/**
 * @param {Citation[]} citations
 * @param {HTMLElement} answer Shows their message's `citingParts`.
 */
export function sourcesView(citations, answer) {
  answer.onclick = answer.onauxclick = (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const number = link?.origin === location.origin && SOURCE_HASH.exec(link.hash)?.[1];
    const citation = number && citations[Number(number) - 1];
    if (!citation) return;
    event.preventDefault();
    openPassage(citation);
  };
  return h("div", { class: "chips", role: "group", "aria-label": "Sources" }, ...citations.map(chipView));
}

/**
 * @param {Citation} citation
 * @param {number} index
 */
function chipView(citation, index) {
  const content = [
    h("span", { class: "source-number" }, String(index + 1)),
    h("span", { class: "truncate" }, nameOf(citation)),
  ];
  if (!citation.text) return externalLink(citation.url, ...content);
  const onclick = () => openPassage(citation);
  return h(
    "button",
    { type: "button", class: "button chip", "aria-haspopup": "dialog", onclick },
    ...content,
  );
}

/** @param {Citation} citation */
function nameOf({ title, url, page }) {
  return facts(title ?? url ?? "Source", page !== undefined && `p. ${page}`);
}

/** @param {Citation} citation */
function openPassage(citation) {
  const { text, url } = citation;
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: "passage", "aria-label": nameOf(citation) },
    h("h2", { dir: "auto" }, nameOf(citation)),
    h(
      "blockquote",
      { class: "text", dir: "auto", tabindex: 0 },
      text ?? "This source came without its passage.",
    ),
    h(
      "footer",
      {},
      url && externalLink(url, h("span", { class: "truncate" }, url)),
      h("button", { class: "button", autofocus: true, onclick: close }, "Close"),
    ),
  );
  showDialog(dialog);
}
