// The panel for one run: its totals, its timeline and its raw events, live while it lasts.

import { h, keyedList, oncePerFrame, setText } from "../shared/dom.js";
import { now } from "../core/clock.js";
import { capitalize, cost, count, duration, hasEnded, orDash } from "../core/format.js";
import { replayUrl, runUrl, threadUrl } from "../core/routes.js";
import { follow } from "../core/stream.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { figuresView } from "../ui/page.js";
import { eventLogView } from "./event-log.js";
import { askForReplay } from "./replay.js";
import { Trace } from "./spans.js";
import { timelineView } from "./timeline.js";

/** @import { Run } from "../types.js" */

/** How often the bars that still last grow. */
const CLOCK_MS = 200;

/**
 * @param {Run} run
 * @param {AbortSignal} closed
 */
export function inspectorView(run, closed) {
  const trace = new Trace();
  const timeline = timelineView(run.id);
  const log = eventLogView();
  const badge = h("span");
  const replay = button([icon("repeat"), "Replay"], () => askForReplay(run), "quiet");
  const figures = { Duration: h("span"), "Tokens in": h("span"), "Tokens out": h("span"), Cost: h("span") };
  const remarks = h("div", { class: "remarks" });
  const showRemarks = keyedList(remarks, (/** @type {Trace["remarks"][number]} */ { tone, text }) => ({
    element: h("p", { class: `callout ${tone}` }, text),
  }));

  /** @param {Run["status"]} status */
  function showStatus(status) {
    badge.className = `badge ${status}`;
    setText(badge, capitalize(status));
    replay.hidden = !run.agent || !hasEnded(status);
  }

  const draw = oncePerFrame(() => {
    if (!trace.origin) return;
    const length = hasEnded(trace.status) ? trace.elapsed : Math.max(trace.elapsed, now() - trace.origin);
    showStatus(trace.status);
    setText(figures.Duration, duration(length));
    setText(figures["Tokens in"], orDash(trace.total("prompt_tokens"), count));
    setText(figures["Tokens out"], orDash(trace.total("completion_tokens"), count));
    setText(figures.Cost, orDash(trace.total("cost_usd"), cost));
    showRemarks(trace.remarks);
    timeline.update(trace.spans, length);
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
    replay,
    iconButton("close", "Close the run", close),
  );
  const body = h(
    "div",
    { class: "inspector-body" },
    figuresView(figures),
    h(
      "p",
      { class: "related" },
      run.parent_run_id && h("a", { href: runUrl(run.parent_run_id) }, "Parent run"),
      run.replay_of && h("a", { href: replayUrl(run.id) }, "Compare with the original"),
    ),
    remarks,
    h("section", {}, h("h3", {}, "Timeline"), timeline.element),
    h("section", {}, h("h3", {}, "Events"), log.element),
    h("p", { class: "muted" }, "Run ", h("code", {}, run.id)),
    h("p", {}, h("a", { href: `#/runs?parent_run_id=${run.id}` }, "Runs that this one started")),
  );
  const element = h("aside", { class: "inspector", tabindex: -1, "aria-label": "Run" }, header, body);
  element.onkeydown = (event) => void (event.key === "Escape" && close());
  return element;
}
