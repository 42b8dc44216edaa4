// What a model was sent in one call.

import { fill, h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { parse, request } from "../core/api.js";
import { count, excerpt, facts, json } from "../core/format.js";
import { runUrl } from "../core/routes.js";
import { button, copyButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { backLink, pageView } from "../ui/page.js";

/** An attachment's base64 would bury the rest. */
const SHOWN_CHARACTERS = 5000;
/** Of a longer list, only this many items at the end are unfolded. */
const UNFOLDED_ITEMS = 20;

/**
 * @param {AbortSignal} signal
 * @param {string} runId
 * @param {string} number
 */
export async function requestView(signal, runId, number) {
  const text = await persist(async () => (await request(`runs/${runId}/requests/${number}`)).text(), signal);
  const body = parse(text);
  const outline = fieldsView(body);
  const content = h("div", { class: "card request" }, outline);
  const toggle = button(
    "JSON",
    () => {
      toggle.ariaPressed = String(outline.isConnected);
      fill(content, outline.isConnected ? h("pre", {}, json(body)) : outline);
    },
    "quiet",
  );
  toggle.ariaPressed = "false";

  return pageView(
    `Request ${number}`,
    [backLink(runUrl(runId), "Timeline"), toggle, copyButton("Copy the request", () => text)],
    h("p", { class: "muted" }, "The body of this model call, as it was sent to the provider."),
    content,
  );
}

/** Each provider has a shape of its own, so this shows any JSON. @param {object} object */
function fieldsView(object) {
  const entries = Object.entries(object);
  const fields = entries.map(([name, value], index) => {
    const label = h("code", { class: "name" }, Array.isArray(object) ? String(index + 1) : name);
    if (!hasFields(value)) return h("li", {}, label, valueView(value));
    const summary = h(
      "summary",
      {},
      icon("chevron"),
      label,
      h("span", { class: "muted truncate" }, gist(value)),
    );
    const open = name !== "parameters" && name !== "input_schema" && index >= entries.length - UNFOLDED_ITEMS;
    const details = h("details", { open }, summary);
    const unfold = () => details.open && !summary.nextSibling && details.append(fieldsView(value));
    details.ontoggle = unfold;
    unfold();
    return h("li", {}, details);
  });
  return h("ul", {}, ...fields);
}

/** @param {any} value */
function hasFields(value) {
  // A large integer is an object too, without a prototype.
  return value instanceof Object && Object.keys(value).length > 0;
}

/** @param {any} value */
function gist(value) {
  if (Array.isArray(value)) return `${count(value.length)} ${value.length === 1 ? "item" : "items"}`;
  const words = [value.role, value.name ?? value.function?.name, value.content ?? value.text];
  return excerpt(facts(...words.filter((word) => typeof word === "string")));
}

/** A string is shown as the model reads it, with its line breaks. @param {unknown} value */
function valueView(value) {
  if (typeof value !== "string") return h("code", { class: "literal" }, JSON.stringify(value));
  const element = h("pre", { dir: "auto" }, value.slice(0, SHOWN_CHARACTERS));
  if (value.length > SHOWN_CHARACTERS)
    element.append(button(`Show all ${count(value.length)} characters`, () => fill(element, value), "quiet"));
  return element;
}
