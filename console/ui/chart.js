// A chart of stacked bars.

import { h, setText } from "../shared/dom.js";
import { facts } from "../core/format.js";

/** The style sheet has this many, of which the last is grey. */
export const SERIES_COLOURS = 6;
const MOST_STEPS = 5;

/** The colour of the series at `index`. @param {number} index */
export function swatch(index) {
  return h("span", { class: "swatch", "data-series": Math.min(index, SERIES_COLOURS - 1) });
}

/**
 * @param {object} chart
 * @param {string} chart.name
 * @param {string[]} chart.labels One for each bar.
 * @param {{ name: string, values: number[] }[]} chart.series
 * @param {(value: number) => string} chart.format
 * @param {(value: number) => string} chart.formatTick
 */
export function chartView({ name, labels, series, format, formatTick }) {
  const totals = labels.map((_, at) => series.reduce((sum, { values }) => sum + values[at], 0));
  const highest = Math.max(...totals) || 1;
  const step = roundStep(highest);
  const steps = Math.ceil(highest / step);
  const readout = h("span", { class: "muted" });

  const bars = labels.map((label, at) => {
    const shares = series.map(({ name, values }) => values[at] > 0 && `${name} ${format(values[at])}`);
    const text = facts(`${label}: ${format(totals[at])}`, ...(series.length > 1 ? shares : []));
    const pieces = series.map(({ values }, index) => {
      const piece = h("div", { "data-series": index });
      piece.style.height = `${(100 * values[at]) / (step * steps)}%`;
      return piece;
    });
    return h("li", { "aria-label": text, onpointerenter: () => setText(readout, text) }, ...pieces);
  });
  const ticks = Array.from({ length: steps + 1 }, (_, index) => h("span", {}, formatTick(index * step)));
  const ends = [labels[0], labels.at(-1)].map((label) => h("span", {}, label));

  const plot = h("ol", { "aria-label": name }, ...bars);
  plot.style.setProperty("--steps", String(steps));

  return h(
    "figure",
    { class: "card chart" },
    h("figcaption", {}, h("strong", {}, name), readout),
    h("div", { class: "ticks", "aria-hidden": "true" }, ...ticks),
    plot,
    h("div", { class: "labels", "aria-hidden": "true" }, ...ends),
  );
}

/** 1, 2 or 5 times a power of ten, and no fraction of a count. @param {number} highest */
function roundStep(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / MOST_STEPS));
  const step = power * ([1, 2, 5].find((factor) => highest / (factor * power) <= MOST_STEPS) ?? 10);
  return Number.isInteger(highest) ? Math.max(step, 1) : step;
}
