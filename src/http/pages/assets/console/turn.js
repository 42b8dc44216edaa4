// One turn of the chat: its messages, what it waits for, and how it ended.

import { fill, h, keyedList, setText } from "../shared/dom.js";
import { actionsView } from "./actions.js";
import { hasEnded } from "./conversation.js";
import { capitalize, cost, count, facts } from "./format.js";
import { icon } from "./icons.js";
import { messageView } from "./message.js";
import { runUrl } from "./routes.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Entry, Turn } from "./conversation.js" */
/** @import { Tools } from "./message.js" */

/** The stop reasons of a completed run whose answer may not be whole. @type {Record<string, string>} */
const CUT_SHORT = {
  length: "The answer reached its token limit.",
  refusal: "The model refused to answer.",
  content_filter: "The provider's content filter stopped the answer.",
  iteration_limit: "The run reached its iteration limit.",
  budget: "The run used up its budget.",
};

/**
 * @param {{ fork: (messageId: string) => unknown, cancel: (turn: Turn) => unknown }} commands
 * @returns {View<Turn>}
 */
export function turnView({ fork, cancel }) {
  const messages = h("div", { class: "messages" });
  const showMessages = keyedList(
    messages,
    (/** @type {{ key: string, entry: Entry, tools: Tools }} */ { entry }) => messageView(entry.role, fork),
  );
  const actions = h("div");
  const problem = h("p", { hidden: true });
  const badge = h("span");
  const summary = h("span", { class: "summary" });
  const unqueue = h("button", { class: "button quiet" }, "Cancel");
  const timeline = h("a", { class: "button quiet" }, icon("timeline"), "Timeline");
  const footer = h("footer", {}, badge, summary, unqueue, timeline);
  const element = h("section", { class: "turn" }, messages, actions, problem, footer);
  let version = 0;
  /** @type {Turn["pending"] | undefined} */
  let pending;

  /** @param {Turn} turn */
  function update(turn) {
    if (turn.version === version) return;
    version = turn.version;
    element.dataset.status = turn.status;

    const results = new Map(turn.entries.map((entry) => [entry.tool_call_id, entry]));
    const tools = { results, running: turn.running };
    showMessages(visibleEntries(turn).map((entry) => ({ key: entry.key, entry, tools })));

    footer.hidden = !turn.runId || turn.agent === null;
    if (!turn.runId) return;
    if (turn.pending !== pending)
      fill(actions, turn.pending.length > 0 && actionsView(turn.runId, turn.pending));
    pending = turn.pending;

    const trouble = turn.error ?? CUT_SHORT[turn.stopReason ?? ""];
    problem.hidden = !trouble;
    problem.className = turn.error ? "callout failed" : "callout paused";
    setText(problem, trouble ?? "");

    badge.hidden = turn.status === "completed";
    badge.className = `badge ${turn.status}`;
    setText(badge, capitalize(turn.status));
    setText(summary, hasEnded(turn.status) ? totals(turn) : facts(turn.agent, turn.notice));
    unqueue.hidden = turn.status !== "queued";
    unqueue.onclick = () => cancel(turn);
    timeline.href = runUrl(turn.runId);
  }

  return { element, update };
}

/**
 * A tool's message is shown inside its call.
 * @param {Turn} turn
 * @returns {Entry[]}
 */
function visibleEntries({ input, entries }) {
  if (!input) return entries.filter((entry) => entry.role !== "tool" && entry.parts.length > 0);
  return [
    {
      key: "input",
      role: "user",
      parts: typeof input === "string" ? [{ type: "text", text: input }] : input,
    },
  ];
}

/** @param {Turn} turn */
function totals(turn) {
  return facts(
    turn.agent,
    turn.tokens != null && `${count(turn.tokens)} tokens`,
    turn.cost != null && cost(turn.cost),
  );
}
