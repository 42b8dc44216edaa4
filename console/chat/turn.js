// One turn of the chat: its messages, what it waits for, and how it ended.

import { fill, h, keyedList, setText } from "../shared/dom.js";
import { runFailure, sentence } from "../core/errors.js";
import { capitalize, cost, count, dateAndTime, facts, hasEnded, when } from "../core/format.js";
import { runUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { pausesView } from "../run/pause.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { checksView, pruneView } from "./asides.js";
import { messageView } from "./message.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Message } from "../types.js" */
/** @import { Entry, Turn, TurnInContext } from "./conversation.js" */
/** @import { Tools } from "./message.js" */

/**
 * `seen` is called when the turn first comes into view.
 * @typedef {Record<"fork" | "regenerate" | "edit", (turn: Turn, message: Message) => unknown>
 *   & Record<"cancel" | "retry" | "seen", (turn: Turn) => unknown>} TurnCommands
 */
/** @typedef {{ key: string, entry: Entry, tools: Tools } | Turn["prunes"][number]} Row */
/** @typedef {{ key: string, draw: () => HTMLElement }} Notice */

/** The stop reasons of a completed run whose answer may not be whole. @type {Record<string, string>} */
const CUT_SHORT = {
  length: "The answer reached its length limit.",
  refusal: "The model refused to answer.",
  content_filter: "A content filter stopped the answer.",
  iteration_limit: "The agent took as many steps as it may. Send a message to let it go on.",
  budget: "The run used up its budget.",
};

/**
 * @param {TurnCommands} [commands] Without them, the turn is only to be read.
 * @returns {View<TurnInContext>}
 */
export function turnView(commands) {
  /** @type {Turn} */
  let turn;
  let drawn = "";

  const messages = h("div", { class: "messages" });
  const showRows = keyedList(messages, rowView);
  const checks = checksView();
  const notices = h("div", { class: "notices" });
  const showNotices = keyedList(notices, (/** @type {Notice} */ { draw }) => ({ element: draw() }));
  const pauses = pausesView();
  const badge = h("span");
  const summary = h("span", { class: "summary" });
  const time = h("time");
  const unqueue = button("Cancel", () => commands?.cancel(turn), "quiet");
  const timeline = h("a", { class: "button quiet", hidden: me.end_user }, icon("timeline"), "Timeline");
  const footer = h("footer", {}, badge, summary, time, unqueue, timeline);
  const element = h("section", { class: "turn" }, messages, checks.element, notices, pauses.element, footer);

  const observer = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    observer.disconnect();
    commands?.seen(turn);
  });
  observer.observe(element);

  /** @param {TurnInContext} item */
  function update({ turn: latest, isLast, isOvercome }) {
    turn = latest;
    const state = `${turn.version} ${turn.error && isLast} ${turn.error && isOvercome}`;
    if (state === drawn) return;
    drawn = state;
    element.dataset.status = turn.status;

    showRows(rowsOf(turn));
    checks.update(turn.verdicts);

    footer.hidden = !turn.runId || turn.agent === null;
    if (!turn.runId) return;
    pauses.update(turn.runId, turn.pending);
    // The run asks for a sign-in when it needs one, and this warning would outlast that.
    const warnings = [...turn.warnings].filter((text) => !text.startsWith("credential_required:"));
    const remarks = warnings.map(sentence).concat(CUT_SHORT[turn.stopReason ?? ""] ?? []);
    /** @type {Notice[]} */
    const shown = remarks.map((text) => ({
      key: text,
      draw: () => h("p", { class: "callout paused" }, text),
    }));
    if (!isOvercome && turn.error) shown.push({ key: `failure ${isLast}`, draw: () => failureView(isLast) });
    showNotices(shown);

    const status = turn.pending.length > 0 ? "paused" : turn.status;
    badge.hidden = status === "completed";
    badge.className = `badge ${status}`;
    setText(badge, capitalize(status));
    setText(summary, hasEnded(status) ? totals(turn) : facts(turn.agent, turn.notice));
    const began = turn.entries[0]?.created_at;
    fill(time, began && when(began));
    time.title = began ? dateAndTime(began) : "";
    unqueue.hidden = status !== "queued" || !commands;
    if (status === "queued") footer.dataset.subject = turn.runId;
    else delete footer.dataset.subject;
    timeline.href = runUrl(turn.runId);
  }

  /**
   * @param {Row} row
   * @returns {View<Row>}
   */
  function rowView(row) {
    if (!("entry" in row)) return { element: pruneView(row) };
    const { element, update } = messageView(
      row.entry.role,
      commands && ((command, message) => commands[command](turn, message)),
    );
    return { element, update: (row) => "entry" in row && update?.(row) };
  }

  /** @param {boolean} mayRetry */
  function failureView(mayRetry) {
    const { error } = turn;
    const cause = !me.end_user && h("span", { class: "muted" }, error?.message);
    return h(
      "div",
      { class: "callout failed failure" },
      error && h("p", {}, h("strong", {}, runFailure(error)), cause),
      // Only its parent can start a sub-agent again.
      mayRetry &&
        !turn.isSubagent &&
        commands &&
        button([icon("repeat"), "Try again"], () => commands.retry(turn)),
    );
  }

  return { element, update };
}

/**
 * The messages, with each prune before the answer that it made room for.
 * @param {Turn} turn
 */
function rowsOf(turn) {
  const results = new Map(turn.entries.map((entry) => [entry.tool_call_id, entry]));
  const tools = { results, activities: turn.activities };
  /** @type {Row[]} */
  const rows = visibleEntries(turn).map((entry) => ({ key: entry.key, entry, tools }));
  const answers = rows.filter((row) => "entry" in row && row.entry.role === "assistant");
  for (const prune of turn.prunes) {
    const answer = answers[prune.step];
    rows.splice(answer ? rows.indexOf(answer) : rows.length, 0, prune);
  }
  return rows;
}

/**
 * A tool's message is shown inside its call.
 * @param {Turn} turn
 * @returns {Entry[]}
 */
function visibleEntries({ input, entries }) {
  if (!input) return entries.filter((entry) => entry.role !== "tool" && entry.parts.length > 0);
  const parts = typeof input === "string" ? [{ type: /** @type {const} */ ("text"), text: input }] : input;
  return [{ key: "input", role: "user", parts }];
}

/** @param {Turn} turn */
function totals(turn) {
  if (me.end_user) return "";
  return facts(
    turn.agent,
    turn.tokens != null && `${count(turn.tokens)} tokens`,
    turn.cost != null && cost(turn.cost),
  );
}
