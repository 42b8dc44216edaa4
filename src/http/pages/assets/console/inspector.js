// The panel for one run: its totals, its timeline and its raw events, live while it lasts.

import { h, keyedList, oncePerFrame, setText } from "../shared/dom.js";
import { hasEnded } from "./conversation.js";
import { eventLogView } from "./event-log.js";
import { capitalize, cost, count, duration } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { runUrl, threadUrl } from "./routes.js";
import { Trace } from "./spans.js";
import { follow } from "./stream.js";
import { timelineView } from "./timeline.js";

/** @import { Run } from "./types.js" */

/** How often the bars that still last grow. */
const CLOCK_MS = 200;

/**
 * @param {Run} run
 * @param {AbortSignal} closed
 */
export function inspectorView(run, closed) {
  const trace = new Trace();
  const timeline = timelineView();
  const log = eventLogView();
  const badge = h("span");
  const figures = { Duration: h("dd"), "Tokens in": h("dd"), "Tokens out": h("dd"), Cost: h("dd") };
  const remarks = h("div", { class: "remarks" });
  const showRemarks = keyedList(remarks, (/** @type {Trace["remarks"][number]} */ { tone, text }) => ({
    element: h("p", { class: `callout ${tone}` }, text),
  }));

  /** @param {Run["status"]} status */
  function showStatus(status) {
    badge.className = `badge ${status}`;
    setText(badge, capitalize(status));
  }

  const draw = oncePerFrame(() => {
    if (!trace.origin) return;
    const now = hasEnded(trace.status) ? trace.elapsed : Math.max(trace.elapsed, Date.now() - trace.origin);
    showStatus(trace.status);
    setText(figures.Duration, duration(now));
    setText(figures["Tokens in"], orDash(trace.total("prompt_tokens"), count));
    setText(figures["Tokens out"], orDash(trace.total("completion_tokens"), count));
    setText(figures.Cost, orDash(trace.total("cost_usd"), cost));
    showRemarks(trace.remarks);
    timeline.update(trace.spans, now);
    log.update();
  });

  const ended = new AbortController();
  const signal = AbortSignal.any([closed, ended.signal]);
  const clock = setInterval(draw, CLOCK_MS);
  follow({ path: `runs/${run.id}/events`, threadId: run.thread_id, signal }, (event, line) => {
    trace.apply(event);
    log.add(event, line, trace.elapsed);
    if (event.kind === "execution_complete") ended.abort();
    draw();
  }).finally(() => clearInterval(clock));
  showStatus(run.status);

  const close = () => (location.hash = threadUrl(run.thread_id));
  const header = h(
    "header",
    { class: "bar" },
    h(
      "h2",
      { class: "truncate" },
      `Run ${run.turn}`,
      run.agent && h("span", { class: "muted" }, ` · ${run.agent}`),
    ),
    badge,
    run.parent_run_id &&
      h("a", { class: "button quiet", href: runUrl(run.parent_run_id) }, icon("back"), "Parent run"),
    iconButton("close", "Close the run", close),
  );
  const body = h(
    "div",
    { class: "inspector-body" },
    h(
      "dl",
      { class: "figures" },
      ...Object.entries(figures).map(([name, value]) => h("div", {}, h("dt", {}, name), value)),
    ),
    remarks,
    h("section", {}, h("h3", {}, "Timeline"), timeline.element),
    h("section", {}, h("h3", {}, "Events"), log.element),
    h("p", { class: "muted" }, "Run ", h("code", {}, run.id)),
  );
  const element = h("aside", { class: "inspector", tabindex: -1, "aria-label": "Run" }, header, body);
  element.onkeydown = (event) => void (event.key === "Escape" && close());
  return element;
}

/**
 * A figure that no provider reported is unknown, not zero.
 * @param {number | null} value
 * @param {(value: number) => string} format
 */
function orDash(value, format) {
  return value === null ? "–" : format(value);
}
