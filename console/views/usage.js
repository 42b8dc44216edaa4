// Tokens, cost and model calls over time. The filters are kept in the address.

import { fill, h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { withQuery } from "../core/api.js";
import { currentRoute, keepInAddress } from "../core/routes.js";
import { me, seesAllTenants } from "../core/session.js";
import { field, select } from "../ui/controls.js";
import { pageView } from "../ui/page.js";
import { GROUPS, lastDays, MEASURES, NO_TENANT, readUsage, usageReport } from "./usage-report.js";

/** @import { Group, Measure, Question, Row } from "./usage-report.js" */

const PERIODS = { 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days", dates: "Other dates" };

/** @param {AbortSignal} signal */
export async function usageView(signal) {
  const { query } = currentRoute();
  const tenants = seesAllTenants() ? await persist(() => readUsage(["tenant"]), signal) : [];
  const tenant = tenantPicker(tenants, seesAllTenants() ? query.tenant : undefined);
  const period = periodFields(query);
  const measure = select(MEASURES, query.measure);
  const group = groupPicker(Boolean(tenant), query.by);
  const owner = me.admin ? ownerField(query.owner) : undefined;
  const report = h("div", { class: "stack" });
  let latest = 0;

  const choices = () => ({
    measure: /** @type {Measure} */ (measure.value),
    by: /** @type {Group} */ (group.value),
    tenant: tenant?.value ?? "",
    owner: owner?.input.value.trim() ?? "",
  });
  const address = () => ({ ...period.address(), ...choices() });

  /** An owner's or a tenant's line leads to their usage alone. @param {Row} row */
  function linkOf(row) {
    if (group.value !== "owner" && group.value !== "tenant") return;
    const whose = { owner: row.owner, tenant: tenant && (row.tenant ?? NO_TENANT) };
    return withQuery("#/usage", { ...address(), ...whose, by: "model" });
  }

  async function load() {
    const own = ++latest;
    const days = period.read();
    if (!days)
      return fill(
        report,
        h("p", { class: "empty muted" }, "Choose a first day, and a last day that is not before it."),
      );
    /** @type {Question} */
    const question = { ...days, ...choices() };
    const content = await persist(() => usageReport(question, linkOf), signal);
    if (own === latest) fill(report, ...content);
  }

  const filters = h(
    "div",
    { class: "filters" },
    ...period.fields,
    field("Show", measure),
    field("By", group),
    tenant && field("Tenant", tenant),
    owner?.element,
  );
  filters.onchange = () => {
    keepInAddress(address());
    return load();
  };
  await load();
  return pageView("Usage", [], filters, report);
}

/** The last days, or any two dates. @param {Record<string, string>} query */
function periodFields(query) {
  const kind = select(PERIODS, query.from || query.to ? "dates" : query.days in PERIODS ? query.days : "30");
  const isDates = () => kind.value === "dates";
  // The bounds keep a year that is half typed from being charted.
  const [from, to] = [query.from, query.to ?? lastDays(1).to].map((value) =>
    h("input", { type: "date", value, required: true, min: "2000-01-01", max: "2099-12-31" }),
  );
  const dates = [field("From", from), field("To", to)];

  function showKind() {
    for (const date of dates) date.hidden = !isDates();
    if (!isDates()) ({ from: from.value, to: to.value } = lastDays(Number(kind.value)));
  }

  kind.onchange = showKind;
  showKind();
  return {
    fields: [field("Period", kind), ...dates],
    /** @returns {Record<string, string>} */
    address: () => (isDates() ? { from: from.value, to: to.value } : { days: kind.value }),
    /** Nothing if the dates make no period. */
    read() {
      if (!isDates()) return lastDays(Number(kind.value));
      if (from.validity.valid && to.validity.valid && from.value <= to.value)
        return { from: from.value, to: to.value };
    },
  };
}

/**
 * @param {boolean} hasTenants
 * @param {string} [value]
 */
function groupPicker(hasTenants, value) {
  const { owner, tenant, ...forAll } = GROUPS;
  return select({ ...forAll, ...(me.admin && { owner }), ...(hasTenants && { tenant }) }, value);
}

/**
 * Offers the tenants that have any usage, erased ones included. Nothing on a server without them.
 * @param {Row[]} rows
 * @param {string} [value]
 */
function tenantPicker(rows, value = "") {
  const names = [...rows.map((row) => row.tenant), value].flatMap((name) => name || []).sort();
  if (names.length === 0) return undefined;
  const labels = Object.fromEntries(names.map((name) => [name, name]));
  return select({ "": "All", ...labels, [NO_TENANT]: "Outside any tenant" }, value);
}

/** Suggests the owners that have any usage, which are read when it is first used. @param {string} [value] */
function ownerField(value) {
  const input = h("input", {
    type: "search",
    value,
    placeholder: "All",
    list: "owners",
    autocomplete: "off",
  });
  const suggestions = h("datalist", { id: "owners" });

  async function suggest() {
    const names = new Set((await readUsage(["owner"])).map((row) => row.owner));
    for (const name of names) suggestions.append(h("option", { value: name }));
  }

  input.addEventListener("focus", suggest, { once: true });
  return { input, element: h("div", {}, field("Owner", input), suggestions) };
}
