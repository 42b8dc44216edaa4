// A run's raw events. A stretch of deltas of one kind shares a row, so that a long answer is not a long list.

import { h, keyedList, setText } from "../shared/dom.js";
import { count, duration, json } from "../core/format.js";
import { icon } from "../ui/icons.js";

/** @import { View } from "../shared/dom.js" */
/** @import { RunEvent } from "../types.js" */

/** @typedef {{ key: string, first: RunEvent, at: number, lines: string[] }} Group */

const DELTAS = ["llm_stream_chunk", "llm_thinking_chunk", "tool_call_delta", "tool_progress", "state_delta"];

export function eventLogView() {
  /** @type {Group[]} */
  const groups = [];
  const element = h("ol", { class: "events", "aria-label": "Events" });
  const showGroups = keyedList(element, groupView);

  return {
    element,
    /**
     * @param {RunEvent} event
     * @param {string} line The event as the server sent it.
     * @param {number} at Milliseconds since the run's first event.
     */
    add(event, line, at) {
      const last = groups.at(-1);
      if (last?.first.kind === event.kind && DELTAS.includes(event.kind)) last.lines.push(line);
      else groups.push({ key: String(event.seq), first: event, at, lines: [line] });
    },
    update: () => showGroups(groups),
  };
}

/**
 * @param {Group} group
 * @returns {View<Group>}
 */
function groupView({ first, at, lines }) {
  const repeats = h("span", { class: "muted" });
  const body = h("pre", { tabindex: 0 });
  const summary = h(
    "summary",
    {},
    icon("chevron"),
    h("span", { class: "seq" }, String(first.seq)),
    h("code", {}, first.kind),
    repeats,
    h("span", { class: "time" }, duration(at)),
  );
  const details = h("details", { ontoggle: update }, summary, body);

  function update() {
    setText(repeats, lines.length > 1 ? `× ${count(lines.length)}` : "");
    if (details.open) setText(body, DELTAS.includes(first.kind) ? lines.join("\n") : json(first));
  }

  return { element: h("li", {}, details), update };
}
