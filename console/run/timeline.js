// Draws a run's spans as bars on a time axis.

import { h, keyedList, setText } from "../shared/dom.js";
import { asideView } from "../chat/asides.js";
import { cost, count, duration, facts } from "../core/format.js";
import { requestUrl, runUrl } from "../core/routes.js";
import { me } from "../core/session.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Span } from "./spans.js" */

/** @typedef {Span & { now: number }} Row */

const MOST_TICKS = 7;
const STEPS_MS = [1, 2, 5, 10, 20, 50, 100, 200, 500].concat(
  [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400].map((seconds) => seconds * 1000),
);

/** @param {string} runId */
export function timelineView(runId) {
  const axis = h("div", { class: "axis", "aria-hidden": "true" });
  const rows = h("ol", { "aria-label": "Timeline" });
  const element = h("div", { class: "timeline" }, axis, rows);
  const showRows = keyedList(rows, (/** @type {Row} */ row) => rowView(runId, row));
  const showTicks = keyedList(axis, (/** @type {{ key: string, at: number }} */ { at }) => {
    const tick = h("span", {}, at === 0 ? "0" : duration(at));
    tick.style.setProperty("--start", String(at));
    return { element: tick };
  });

  return {
    element,
    /**
     * @param {Span[]} spans
     * @param {number} now Where the axis, and each span that still lasts, ends.
     */
    update(spans, now) {
      const length = Math.max(now, 1);
      const step = STEPS_MS.find((step) => length / step <= MOST_TICKS) ?? length / MOST_TICKS;
      element.style.setProperty("--length", String(length));
      element.style.setProperty("--step", String(step));
      // A label at the very end would not fit.
      const ticks = Array.from({ length: Math.ceil((length * 0.9) / step) }, (_, index) => index * step);
      showTicks(ticks.map((at) => ({ key: String(at), at })));
      showRows(spans.map((span) => ({ ...span, now })));
    },
  };
}

/**
 * @param {string} runId
 * @param {Row} row
 * @returns {View<Row>}
 */
function rowView(runId, { type, label, childRunId, request }) {
  const time = h("span", { class: "time" });
  const detail = h("span", { class: "detail" });
  const bar = h("div", { class: "span-bar" });
  const link = childRunId && h("a", { href: runUrl(childRunId) }, "Sub-agent run");
  const caption = h(
    "div",
    { class: "caption" },
    h("strong", { class: "truncate" }, label),
    link,
    request !== undefined && !me.end_user && h("a", { href: requestUrl(runId, request) }, "Request"),
    detail,
    time,
  );
  const element = h("li", { class: "span", "data-type": type }, caption, h("div", { class: "track" }, bar));
  /** @type {HTMLElement | undefined} */
  let fold;

  return {
    element,
    update({ start, now, end = now, firstToken, failed = false, note, summary, times, usage }) {
      if (summary && !fold)
        fold = element.appendChild(asideView("Summary", h("p", { class: "text", dir: "auto" }, summary)));
      element.classList.toggle("broken", failed);
      bar.style.setProperty("--start", String(start));
      bar.style.setProperty("--end", String(end));
      if (firstToken !== undefined) {
        bar.style.setProperty("--silent", `${(100 * (firstToken - start)) / Math.max(end - start, 1)}%`);
        bar.title = `First token after ${duration(firstToken - start)}`;
      }
      if (type !== "hook") setText(time, duration(end - start));
      else if (times) setText(time, `× ${count(times)}`);
      setText(
        detail,
        facts(
          note ?? (failed && "failed"),
          usage?.prompt_tokens != null && `${count(usage.prompt_tokens)} in`,
          usage?.completion_tokens != null && `${count(usage.completion_tokens)} out`,
          usage?.cost_usd != null && cost(usage.cost_usd),
          usage?.estimated && "estimated",
        ),
      );
    },
  };
}
