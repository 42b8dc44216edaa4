// The filters of the list of runs. They start from the address, and are kept in it.

import { h } from "../shared/dom.js";
import { agents } from "../core/agents.js";
import { localDateTime } from "../core/local-time.js";
import { currentRoute, keepInAddress } from "../core/routes.js";
import { me } from "../core/session.js";
import { field, select } from "../ui/controls.js";

const STATUSES = {
  queued: "Queued",
  running: "Running",
  paused: "Paused",
  completed: "Completed",
  failed: "Failed",
  cancelled: "Cancelled",
};
const CAUSES = {
  authentication: "Provider's key refused",
  quota: "Provider's credit used up",
  unknown_model: "Unknown model",
  context_length: "Conversation too long",
  content_filter: "Stopped by a content filter",
  provider: "Provider failed",
  invalid_output: "Answer in the wrong form",
  hook: "Hook failed",
  crashed: "Server crashed",
  internal: "Server error",
};
const TRIALS = { "": "Included", true: "Only trials", false: "Left out" };
const UUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;

/**
 * @typedef {object} Filter
 * @property {HTMLElement} element
 * @property {() => string} value As the address has it.
 * @property {() => string} [parameter] As the API takes it, if that differs.
 * @property {() => string} [problem] Why it cannot be applied, if it cannot.
 */

/** @param {() => unknown} changed */
export function runFilters(changed) {
  const { query } = currentRoute();
  /** By the API's parameter. @type {Record<string, Filter>} */
  const filters = {
    status: plainFilter("Status", select({ "": "Any", ...STATUSES }, query.status)),
    agent: agentFilter(query.agent),
    error_type: plainFilter("Cause of failure", select({ "": "Any", ...CAUSES }, query.error_type)),
    ...(!me.end_user && { trial: plainFilter("Trials", select(TRIALS, query.trial)) }),
    created_after: momentFilter("After", query.created_after),
    created_before: momentFilter("Before", query.created_before),
    parent_run_id: idFilter("Parent run's id", query.parent_run_id),
    ...(query.schedule_id && { schedule_id: idFilter("Schedule's id", query.schedule_id) }),
  };
  const all = Object.values(filters);

  /** @param {(filter: Filter) => string} read */
  const byName = (read) => Object.fromEntries(Object.entries(filters).map(([name, it]) => [name, read(it)]));
  function read() {
    const problem = all.map((filter) => filter.problem?.()).find(Boolean) ?? "";
    return { problem, query: byName((filter) => (filter.parameter ?? filter.value)()) };
  }
  let applied = read();

  function apply() {
    const latest = read();
    if (JSON.stringify(latest) === JSON.stringify(applied)) return;
    applied = latest;
    keepInAddress(byName((filter) => filter.value()));
    return changed();
  }

  // A date that is typed only in part fires no `change`.
  const attributes = { class: "filters run-filters", role: "search", onchange: apply, onfocusout: apply };
  return {
    element: h("div", attributes, ...all.map((filter) => filter.element)),
    query: () => applied.query,
    problem: () => applied.problem,
  };
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @returns {Filter}
 */
function plainFilter(label, control) {
  return { element: field(label, control), value: () => control.value.trim() };
}

/** Any name can be typed, since a deleted agent's runs stay. @param {string} [value] */
function agentFilter(value) {
  const names = h(
    "datalist",
    { id: "agent-names" },
    ...agents.map(({ name }) => h("option", { value: name })),
  );
  const filter = plainFilter("Agent", h("input", { value, placeholder: "Any", list: names.id }));
  filter.element.append(names);
  return filter;
}

/**
 * @param {string} label
 * @param {string} [value]
 * @returns {Filter}
 */
function idFilter(label, value) {
  const filter = plainFilter(label, h("input", { value, placeholder: "Any", spellcheck: "false" }));
  filter.element.classList.add("wide");
  const problem = `“${label}” is not a whole id. Paste all 36 characters, or empty the field.`;
  return { ...filter, problem: () => (filter.value() && !UUID.test(filter.value()) ? problem : "") };
}

/**
 * A date and its time are two boxes, because a browser's box for both has no value until both are given.
 * @param {string} label
 * @param {string} [value] A date, with or without a time.
 * @returns {Filter}
 */
function momentFilter(label, value = "") {
  const [day, clock] = (value.includes("T") ? localDateTime(value) : value).split("T");
  const date = h("input", { type: "date", value: day, max: "9999-12-31", "aria-label": label });
  const time = h("input", { type: "time", value: clock, "aria-label": `${label}, time of day` });
  return {
    element: h("div", { class: "field wide moment" }, label, h("div", {}, date, time)),
    value: () => date.value && [date.value, time.value].filter(Boolean).join("T"),
    parameter: () => new Date(`${date.value}T${time.value || "00:00"}`).toJSON() ?? "",
    problem() {
      if (!date.validity.valid) return `Finish the date of “${label}”, or empty it.`;
      if (!time.validity.valid) return `Finish the time of “${label}”, or empty it for midnight.`;
      return time.value && !date.value ? `Give “${label}” a date too, or empty its time.` : "";
    },
  };
}
