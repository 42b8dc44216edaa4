// The next times of a schedule that is being written. The server works them out, since it is the one that fires.

import { fill, h } from "../shared/dom.js";
import { send } from "../core/api.js";
import { sleep } from "../core/clock.js";
import { messageOf } from "../core/errors.js";
import { sameJson } from "../core/format.js";

/** @typedef {{ cron: string, timezone: string }} Timing */

const TYPING_REST_MS = 200;

export function nextTimesView() {
  const content = h("div", { "aria-live": "polite" });
  /** @type {Timing | null | undefined} */
  let latest;

  /** @param {Timing | null} timing Null while a field is not filled in. */
  async function show(timing) {
    if (sameJson(timing, latest)) return;
    latest = timing;
    content.classList.toggle("outdated", timing !== null);
    if (!timing) return fill(content, h("p", { class: "muted" }, "Fill in the fields above to see them."));
    await sleep(TYPING_REST_MS);
    if (timing !== latest) return;
    const view = await timesView(timing).catch((error) => h("p", { class: "problem" }, messageOf(error)));
    if (timing !== latest) return;
    content.classList.remove("outdated");
    fill(content, view);
  }

  const title = "Next times";
  return {
    element: h("section", { class: "next-times", "aria-label": title }, h("h3", {}, title), content),
    show,
  };
}

/** On the clock of the schedule's zone, so that they read as what was chosen. @param {Timing} timing */
async function timesView(timing) {
  /** @type {{ times: string[] }} */
  const { times } = await send("POST", "schedules/preview", timing);
  const format = new Intl.DateTimeFormat([], {
    weekday: "short",
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZone: timing.timezone,
    timeZoneName: "short",
  });
  const items = times.map((time) =>
    h("li", {}, h("time", { datetime: time }, format.format(new Date(time)))),
  );
  return h("ol", {}, ...items);
}
