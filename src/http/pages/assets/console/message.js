// One message of the chat, part by part.

import { h, keyedList, setText } from "../shared/dom.js";
import { attachmentView, externalLink } from "./attachments.js";
import { capitalize, json } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { toolCallView } from "./tool-call.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Activity, Entry } from "./conversation.js" */
/** @import { Part } from "./types.js" */

/** @typedef {{ results: Map<string | null | undefined, Entry>, running: Map<string, Activity> }} Tools */
/** @typedef {{ key: string, part: Part, tools: Tools }} PartItem */

/**
 * @param {Entry["role"]} role
 * @param {(messageId: string) => unknown} fork
 * @returns {View<{ entry: Entry, tools: Tools }>}
 */
export function messageView(role, fork) {
  const body = h("div", { class: "parts" });
  const showParts = keyedList(body, partView);
  const element = h("article", { class: `message ${role}`, "aria-label": capitalize(role) }, body);
  let stored = false;

  return {
    element,
    update({ entry, tools }) {
      showParts(keyed(entry.parts, tools));
      const { id, citations = [] } = entry;
      if (stored || !id) return;
      stored = true;
      if (citations.length > 0) {
        const links = citations.map(({ url, title }) =>
          externalLink(url, h("span", { class: "truncate" }, title ?? url ?? "Source")),
        );
        element.append(h("div", { class: "chips" }, ...links));
      }
      // A fork never parts a call from its result, so it could not end here.
      if (entry.parts.some((part) => part.type === "tool_call")) return;
      element.append(iconButton("fork", "Fork from here", () => fork(id)));
    },
  };
}

/**
 * Counts each type apart, so that a part keeps its key when the stored message has some that never streamed.
 * @param {Part[]} parts
 * @param {Tools} tools
 * @returns {PartItem[]}
 */
function keyed(parts, tools) {
  /** @type {Record<string, number>} */
  const seen = {};
  return parts
    .filter((part) => !("text" in part) || part.text)
    .map((part) => {
      seen[part.type] = (seen[part.type] ?? 0) + 1;
      return { key: `${part.type}-${seen[part.type]}`, part, tools };
    });
}

/**
 * @param {PartItem} item
 * @returns {View<PartItem>}
 */
function partView({ part }) {
  switch (part.type) {
    case "text":
    case "reasoning": {
      const text = h("p", { class: "text", dir: "auto" });
      const summary = part.type === "reasoning" && h("summary", {}, icon("chevron"), "Reasoning");
      return {
        element: summary ? h("details", { class: "reasoning" }, summary, text) : text,
        update: ({ part }) => "text" in part && setText(text, part.text),
      };
    }
    case "tool_call": {
      const { element, update } = toolCallView();
      return {
        element,
        update: ({ part: call, tools: { results, running } }) =>
          call.type === "tool_call" &&
          update({ call, result: results.get(call.id), activity: running.get(call.id) }),
      };
    }
    case "builtin_tool": {
      const summary = h(
        "summary",
        {},
        icon("chevron"),
        h("code", { class: "tool-name" }, part.tool),
        h("span", { class: "gist muted" }, "run by the provider"),
      );
      const result = h("section", {}, h("h4", {}, "Result"), h("pre", { tabindex: 0 }, json(part.result)));
      return { element: h("details", { class: "tool" }, summary, result) };
    }
    default:
      return { element: attachmentView(part) };
  }
}
