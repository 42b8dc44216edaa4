// One message of the chat, part by part.

import { h, keyedList, setText } from "../shared/dom.js";
import { capitalize, facts, json, personName } from "../core/format.js";
import { me } from "../core/session.js";
import { copyButton, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { markdownView } from "../ui/markdown.js";
import { attachmentView } from "./attachments.js";
import { citingParts, sourcesView } from "./citations.js";
import { toolCallView } from "./tool-call.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Activity, Entry } from "./conversation.js" */
/** @import { Message, Part } from "../types.js" */

/** @typedef {{ results: Map<string | null | undefined, Entry>, activities: Map<string, Activity> }} Tools */
/** @typedef {{ key: string, part: Part, tools: Tools }} PartItem */
/** @typedef {(command: "fork" | "regenerate" | "edit", message: Message) => unknown} Act */

/**
 * @param {Entry["role"]} role
 * @param {Act} [act] Without it, the message is only to be read.
 * @returns {View<{ entry: Entry, tools: Tools }>}
 */
export function messageView(role, act) {
  const body = h("div", { class: "parts" });
  const showParts = keyedList(body, (/** @type {PartItem} */ { part }) => partView(part, role));
  const element = h("article", { class: `message ${role}`, "aria-label": capitalize(role) }, body);
  let stored = false;

  return {
    element,
    update({ entry, tools }) {
      showParts(keyed(citingParts(entry), tools));
      const { id, citations = [] } = entry;
      if (stored || !id) return;
      stored = true;
      const author = byline(entry);
      if (author) element.prepend(h("p", { class: "byline", dir: "auto" }, author));
      else if (entry.author === me.owner && role === "user")
        element.prepend(h("p", { class: "byline", "data-own": "You" }));
      if (citations.length > 0) element.append(sourcesView(citations, body));
      // A fork never parts a call from its result, so it could not end here.
      if (act && !entry.parts.some((part) => part.type === "tool_call"))
        element.append(commandsView(/** @type {Message} */ (entry), act));
    },
  };
}

/**
 * Empty for what goes without saying: the agent's answers, the reader's questions, and history that they imported.
 * @param {Entry} entry
 */
function byline({ author, by_operator, role, turn }) {
  const own = role === "assistant" && turn !== 0 && "You";
  return facts(author === me.owner ? own : author && personName(author), by_operator && "Sent by the operator");
}

/**
 * @param {Message} message
 * @param {Act} act
 */
function commandsView(message, act) {
  const { role } = message;
  return h(
    "div",
    { class: "commands" },
    role === "assistant" && copyButton("Copy the answer", () => message.content),
    role === "assistant" && iconButton("repeat", "Regenerate", () => act("regenerate", message)),
    role === "user" && iconButton("edit", "Edit and resend", () => act("edit", message)),
    iconButton("fork", "Fork from here", () => act("fork", message)),
  );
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
 * @param {Part} part
 * @param {Entry["role"]} role
 * @returns {View<PartItem>}
 */
function partView(part, role) {
  if (part.type === "text" && role === "assistant") {
    const { element, update } = markdownView();
    return { element, update: ({ part }) => "text" in part && update(part) };
  }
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
        update: ({ part: call, tools: { results, activities } }) =>
          call.type === "tool_call" &&
          update({
            call,
            result: results.get(call.id),
            activity: activities.get(call.id),
          }),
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
