// Reads usage, and shows it as totals, a chart and a table.

import { h } from "../shared/dom.js";
import { getAll } from "../core/api.js";
import { now } from "../core/clock.js";
import { cost, count, facts, orDash } from "../core/format.js";
import { seesAllTenants } from "../core/session.js";
import { chartView, SERIES_COLOURS, swatch } from "../ui/chart.js";
import { figuresView } from "../ui/page.js";

/** @import { UsageRow } from "../types.js" */

/** @typedef {UsageRow & { tenant?: string }} Row */
/** @typedef {keyof typeof MEASURES} Measure */
/** @typedef {keyof typeof GROUPS} Group */
/** @typedef {{ from: string, to: string }} Period Days in UTC, both included. */
/** @typedef {Period & { by: Group, measure: Measure, owner?: string, tenant?: string }} Question */
/** @typedef {{ name: string, rows: Row[] }} Share */

export const MEASURES = { total_tokens: "Tokens", cost_usd: "Cost", calls: "Model calls" };
export const GROUPS = { model: "Model", agent: "Agent", owner: "Owner", tenant: "Tenant" };
/** Stands for those outside any tenant. No tenant's name has a control character. */
export const NO_TENANT = "\t";

const DAY_MS = 86_400_000;
/** A longer period has a bar for each month. */
const MOST_DAYS = 120;
const ROWS_AT_ONCE = 50;

const dayName = new Intl.DateTimeFormat([], { dateStyle: "medium", timeZone: "UTC" });
const monthName = new Intl.DateTimeFormat([], { month: "short", year: "numeric", timeZone: "UTC" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} time */
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

/** @param {number} length @returns {Period} */
export function lastDays(length) {
  return { from: dayOf(now() - (length - 1) * DAY_MS), to: dayOf(now()) };
}

/**
 * @param {(Group | "day")[]} groups
 * @param {Partial<Question>} [filters]
 */
export async function readUsage(groups, { from, to, owner, tenant } = {}) {
  // The rows are filtered here, since nobody can act for an admin, a blocked owner or an erased tenant.
  const group_by = [...new Set([...groups, owner && "owner", tenant && "tenant"])].filter(Boolean).join();
  /** @param {Row} row */
  const matches = (row) =>
    (!owner || row.owner === owner) && (!tenant || (row.tenant ?? NO_TENANT) === tenant);
  return getAll("usage", { from, to, group_by }, matches);
}

/**
 * @param {Question} question
 * @param {(row: Row) => string | undefined} [linkOf] Where a line of the table leads, given one of its rows.
 */
export async function usageReport(question, linkOf) {
  const { by, measure, owner } = question;
  const rows = await readUsage(["day", by], question);
  if (rows.length === 0) {
    const whose = owner ? ` for “${owner}”` : "";
    return [h("p", { class: "empty muted" }, `No model has reported usage${whose} in this period.`)];
  }
  const shares = [...Map.groupBy(rows, (row) => nameOf(row, by))]
    .map(([name, rows]) => ({ name, rows, size: sum(rows, measure) ?? 0 }))
    .sort((a, b) => b.size - a.size);
  return [
    figuresView(totals(rows)),
    usageChart(shares, question),
    ...usageTable(shares, by, linkOf),
    h("p", { class: "muted" }, "Days are in UTC. The cost leaves out models that have no price."),
  ];
}

/**
 * @param {Row} row
 * @param {Group} by
 */
function nameOf(row, by) {
  // The same name in two tenants is two owners.
  if (by === "owner") return facts(row.owner, seesAllTenants() && row.tenant);
  return row[by] || (by === "tenant" ? "Outside any tenant" : "None");
}

/**
 * @param {Share[]} shares
 * @param {Question} question
 */
function usageChart(shares, { from, to, measure }) {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  const days = Array.from({ length }, (_, index) => dayOf(Date.parse(from) + index * DAY_MS));
  const isDaily = length <= MOST_DAYS;
  /** @param {string} day */
  const barOf = (day) => (isDaily ? day : day.slice(0, 7));
  const bars = [...new Set(days.map(barOf))];

  const others = { name: "All others", rows: shares.slice(SERIES_COLOURS - 1).flatMap((it) => it.rows) };
  const largest = shares.length <= SERIES_COLOURS ? shares : [...shares.slice(0, SERIES_COLOURS - 1), others];
  return chartView({
    name: `${MEASURES[measure]} per ${isDaily ? "day" : "month"}`,
    labels: bars.map((bar) => (isDaily ? dayName : monthName).format(new Date(bar))),
    series: largest.map(({ name, rows }) => {
      const byBar = Map.groupBy(rows, (row) => barOf(row.day));
      return { name, values: bars.map((bar) => sum(byBar.get(bar) ?? [], measure) ?? 0) };
    }),
    format: measure === "cost_usd" ? cost : count,
    formatTick: measure === "cost_usd" ? cost : compact.format,
  });
}

/**
 * @param {Share[]} shares
 * @param {Group} by
 * @param {(row: Row) => string | undefined} [linkOf]
 */
function usageTable(shares, by, linkOf) {
  const heads = [GROUPS[by], ...Object.keys(totals([]))].map((name) => h("th", {}, name));
  const body = h("tbody");
  const more = h("button", { class: "button quiet more", onclick: showMore }, "Show more");

  function showMore() {
    for (const { name, rows } of shares.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE)) {
      const href = linkOf?.(rows[0]);
      const head = h("th", {}, swatch(body.rows.length), href ? h("a", { href }, name) : name);
      body.append(h("tr", {}, head, ...Object.values(totals(rows)).map((text) => h("td", {}, text))));
    }
    more.hidden = body.rows.length === shares.length;
  }

  showMore();
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body);
  return [h("div", { class: "table totals", tabindex: 0 }, table), more];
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
