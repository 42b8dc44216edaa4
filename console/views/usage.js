// Tokens, cost and model calls over time.

import { fill, h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get } from "../core/api.js";
import { now } from "../core/clock.js";
import { cost, count, orDash } from "../core/format.js";
import { currentRoute, keepInAddress } from "../core/routes.js";
import { me } from "../core/session.js";
import { chartView, SERIES_COLOURS, swatch } from "../ui/chart.js";
import { field, select } from "../ui/controls.js";
import { figuresView, pageView } from "../ui/page.js";

/** @import { Page, UsageRow } from "../types.js" */

/** @typedef {"total_tokens" | "cost_usd" | "calls"} Measure */
/** @typedef {"model" | "agent" | "owner"} Group */

const DAY_MS = 86_400_000;
const MEASURES = { total_tokens: "Tokens", cost_usd: "Cost", calls: "Model calls" };
const GROUPS = { model: "Model", agent: "Agent", owner: "Owner" };
/** The table sums up the rest in one row. */
const MOST_ROWS = 50;

const dayName = new Intl.DateTimeFormat([], { dateStyle: "medium", timeZone: "UTC" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {AbortSignal} signal */
export async function usageView(signal) {
  const { query } = currentRoute();
  const period = select({ 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days" }, query.days ?? "30");
  const measure = select(MEASURES, query.measure);
  const group = select(me.admin ? GROUPS : { model: GROUPS.model, agent: GROUPS.agent }, query.by);
  const report = h("div", { class: "stack" });
  let latest = 0;

  async function load() {
    const own = ++latest;
    const length = Number(period.value);
    const days = Array.from({ length }, (_, index) =>
      new Date(now() - (length - 1 - index) * DAY_MS).toISOString().slice(0, 10),
    );
    const by = /** @type {Group} */ (group.value);
    const rows = await persist(() => readUsage(days, by), signal);
    if (own === latest) fill(report, ...reportView(rows, days, by, /** @type {Measure} */ (measure.value)));
  }

  const filters = h(
    "div",
    { class: "filters" },
    field("Period", period),
    field("Show", measure),
    field("By", group),
  );
  filters.onchange = () => {
    keepInAddress({ days: period.value, measure: measure.value, by: group.value });
    return load();
  };
  await load();
  return pageView("Usage", [], filters, report);
}

/**
 * @param {string[]} days
 * @param {Group} by
 */
async function readUsage(days, by) {
  /** @type {UsageRow[]} */
  const rows = [];
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {Page<UsageRow>} */
    const page = await get("usage", { from: days[0], to: days.at(-1), group_by: `day,${by}`, cursor });
    rows.push(...page.data);
    cursor = page.next_cursor;
  } while (cursor);
  return rows;
}

/**
 * @param {UsageRow[]} rows
 * @param {string[]} days
 * @param {Group} by
 * @param {Measure} measure
 */
function reportView(rows, days, by, measure) {
  if (rows.length === 0)
    return [h("p", { class: "empty muted" }, "No model has reported usage in this period.")];
  const groups = [...Map.groupBy(rows, (row) => row[by] || "None")]
    .map(([name, rows]) => ({ name, rows, size: sum(rows, measure) ?? 0 }))
    .sort((a, b) => b.size - a.size);
  /** @param {number} most */
  const largest = (most) =>
    groups.length <= most
      ? groups
      : [
          ...groups.slice(0, most - 1),
          { name: "All others", rows: groups.slice(most - 1).flatMap((it) => it.rows) },
        ];

  const chart = chartView({
    name: `${MEASURES[measure]} per day`,
    labels: days.map((day) => dayName.format(new Date(day))),
    series: largest(SERIES_COLOURS).map(({ name, rows }) => {
      const byDay = Map.groupBy(rows, (row) => row.day);
      return { name, values: days.map((day) => sum(byDay.get(day) ?? [], measure) ?? 0) };
    }),
    format: measure === "cost_usd" ? cost : count,
    formatTick: measure === "cost_usd" ? cost : compact.format,
  });
  const heads = [GROUPS[by], ...Object.keys(totals([]))].map((name) => h("th", {}, name));
  const lines = largest(MOST_ROWS).map(({ name, rows }, index) =>
    h(
      "tr",
      {},
      h("th", {}, swatch(index), name),
      ...Object.values(totals(rows)).map((text) => h("td", {}, text)),
    ),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...lines));
  return [
    figuresView(totals(rows)),
    chart,
    h("div", { class: "table totals", tabindex: 0 }, table),
    h("p", { class: "muted" }, "Days are in UTC. The cost leaves out models that have no price."),
  ];
}

/** @param {UsageRow[]} rows */
function totals(rows) {
  return {
    Calls: orDash(sum(rows, "calls"), count),
    "Tokens in": orDash(sum(rows, "prompt_tokens"), count),
    "Tokens out": orDash(sum(rows, "completion_tokens"), count),
    Cost: orDash(sum(rows, "cost_usd"), cost),
  };
}

/**
 * Null if no row has the figure.
 * @param {UsageRow[]} rows
 * @param {Measure | "prompt_tokens" | "completion_tokens"} figure
 */
function sum(rows, figure) {
  const known = rows.flatMap((row) => row[figure] ?? []);
  return known.length > 0 ? known.reduce((total, value) => total + value) : null;
}
