// Draws Markdown, also while it grows. Only what has changed is touched, so a selection survives.

import { h } from "../shared/dom.js";
import { pause } from "../core/alerts.js";
import { sleep } from "../core/clock.js";
import { copyButton } from "./controls.js";
import { icon } from "./icons.js";
import { parseMarkdown, unparsed } from "./markdown-parser.js";

/** @import { MarkdownElement, MarkdownNode } from "./markdown-parser.js" */

/** @typedef {{ text: string }} Source */
/** @typedef {{ kind: string, outer: ChildNode, inner: Node, children: Drawn[] }} Drawn */

/** A growing text is parsed whole each time, so the wait between two times grows with it. */
const LEAST_WAIT_MS = 50;
const CHARACTERS_PER_MS = 100;

const PLAIN_TAGS = /** @type {const} */ ([
  "p",
  "blockquote",
  "ul",
  "li",
  "thead",
  "tr",
  "em",
  "strong",
  "del",
  "code",
  "hr",
  "br",
  "sup",
]);

/** @type {WeakMap<Source, MarkdownNode[]>} */
const prepared = new WeakMap();

/** Parses finished texts ahead, so that they are drawn at their final height. @param {Source[]} sources */
export function prepareMarkdown(sources) {
  return Promise.allSettled(
    sources.map(async (source) => prepared.set(source, await parseMarkdown(source.text))),
  );
}

export function markdownView() {
  const element = h("div", { class: "text markdown", dir: "auto" });
  /** @type {Drawn[]} */
  const drawn = [];
  let [wanted, shown, working] = ["", "", false];
  /** The server's last answer. @type {{ text: string, nodes: MarkdownNode[] }} */
  let parsed = { text: "", nodes: [] };

  /** While the server is away, what it has parsed keeps its form. @param {string} text */
  function partlyParsed(text) {
    if (!text.startsWith(parsed.text)) return unparsed(text);
    return [...parsed.nodes, ...unparsed(text.slice(parsed.text.length))];
  }

  async function catchUp() {
    working = true;
    while (shown !== wanted) {
      const text = wanted;
      const nodes = await parseMarkdown(text).catch((error) => (error.transient ? null : unparsed(text)));
      if (nodes) parsed = { text, nodes };
      patch(element, drawn, nodes ?? partlyParsed(text));
      if (nodes || !element.isConnected) shown = text;
      if (text === wanted) element.ariaBusy = null;
      await (nodes ? sleep(LEAST_WAIT_MS + text.length / CHARACTERS_PER_MS) : pause());
    }
    working = false;
    element.ariaBusy = null;
  }

  /** @param {Source} source */
  function update(source) {
    if (source.text === wanted) return;
    wanted = source.text;
    const nodes = prepared.get(source);
    if (nodes && !working) {
      shown = wanted;
      parsed = { text: wanted, nodes };
      return patch(element, drawn, nodes);
    }
    element.ariaBusy = "true";
    if (!working) catchUp();
  }

  return { element, update };
}

/**
 * @param {Node} parent
 * @param {Drawn[]} drawn What `parent` holds.
 * @param {MarkdownNode[]} nodes What it should hold.
 */
function patch(parent, drawn, nodes) {
  for (const [index, node] of nodes.entries()) {
    const kind = typeof node === "string" ? "" : JSON.stringify([node.tag, node.value, node.attributes]);
    if (drawn[index]?.kind !== kind) {
      const [outer, inner = outer] = typeof node === "string" ? [new Text()] : create(node);
      if (drawn[index]) drawn[index].outer.replaceWith(outer);
      else parent.appendChild(outer);
      drawn[index] = { kind, outer, inner, children: [] };
    }
    const { inner, children } = drawn[index];
    if (typeof node !== "string") patch(inner, children, node.children);
    else if (inner instanceof Text && node !== inner.data) {
      if (node.startsWith(inner.data)) inner.appendData(node.slice(inner.length));
      else inner.data = node;
    }
  }
  for (const { outer } of drawn.splice(nodes.length)) outer.remove();
}

/**
 * The element, and the one inside it that takes the children, if that is another.
 * @param {MarkdownElement} node The server gives an address only if it is safe.
 * @returns {Element[]}
 */
function create({ tag, value, attributes }) {
  if (attributes) return [mathElement(tag, attributes)];
  const link = { href: value, title: value, target: "_blank", rel: "noreferrer" };
  switch (tag) {
    case "a":
      return [value ? h("a", link) : h("span")];
    case "img": {
      if (!value) return [h("span")];
      const label = h("span", { class: "truncate" });
      const host = h("span", { class: "muted" }, new URL(value).host);
      return [h("a", { class: "chip", ...link }, icon("image"), label, host), label];
    }
    case "pre": {
      const code = h("code");
      const copy = copyButton("Copy the code", () => code.textContent.replace(/\n$/, ""));
      const header = h("header", {}, h("span", { class: "truncate" }, value), copy);
      return [h("div", { class: "code", dir: "ltr" }, header, h("pre", { tabindex: 0 }, code)), code];
    }
    case "footnote": {
      const note = h("div");
      return [h("div", { class: "footnote" }, h("sup", {}, value), note), note];
    }
    case "token":
      return [h("span", { "data-token": value })];
    case "task":
      return [
        h("input", { type: "checkbox", checked: Boolean(value), disabled: true, "aria-label": "Done" }),
      ];
    case "table": {
      const table = h("table");
      return [h("div", { class: "table", tabindex: 0 }, table), table];
    }
    case "th":
    case "td":
      return [h(tag, { class: value })];
    case "ol":
      return [h("ol", { start: value })];
    // An answer's headings rank below the page's own.
    case "h1":
    case "h2":
      return [h("h3", { class: tag })];
    case "h3":
    case "h4":
    case "h5":
    case "h6":
      return [h("h4")];
    default:
      return [h(PLAIN_TAGS.find((plain) => plain === tag) ?? "span")];
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function mathElement(tag, { style = "", ...attributes }) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // The page's policy refuses a `style` attribute.
  if (style) element.style.cssText = style;
  return element;
}
