// The forms for a tenant's grants and caps.

import { h } from "../shared/dom.js";
import { get, send } from "../core/api.js";
import { changedElsewhere } from "../core/errors.js";
import { cost, count, sameJson } from "../core/format.js";
import { field } from "../ui/controls.js";
import { formView } from "../ui/form.js";
import { tenantPath } from "./addresses.js";
import { namesBox, namesIn } from "./names.js";

/** @import { Content } from "../ui/form.js" */
/** @import { Caps, Grants, Quota } from "./types.js" */

const MEGABYTE = 1_000_000;

/** @param {string} name */
export function grantsForm(name) {
  return settingsForm(tenantPath(name), "Save grants", grantFields);
}

/** @param {string} name */
export function capsForm(name) {
  return settingsForm(`${tenantPath(name)}/quota`, "Save caps", capFields);
}

/**
 * A form for what a PUT replaces whole.
 * @template T
 * @param {string} path
 * @param {string} label
 * @param {(saved: T) => { fields: HTMLElement[], read: () => object }} fieldsOf
 */
async function settingsForm(path, label, fieldsOf) {
  /** Leaves out what the form does not set, such as the use of a cap. @param {T} saved */
  const settingsOf = (saved) => fieldsOf(saved).read();

  /**
   * @param {T} saved
   * @param {string} [status]
   * @returns {Content}
   */
  function contentOf(saved, status) {
    const { fields, read } = fieldsOf(saved);
    return {
      fields: [h("div", { class: "pair" }, ...fields)],
      status,
      async submit() {
        const body = read();
        // There is no ETag, so the settings are compared. This also keeps a PUT from reviving an erased tenant.
        if (!sameJson(settingsOf(await get(path)), settingsOf(saved))) throw changedElsewhere();
        return contentOf(await send("PUT", path, body), "Saved");
      },
    };
  }

  const reload = async () => contentOf(await get(path));
  return formView({ ...(await reload()), draft: path, label, reload });
}

/** @param {Grants} saved */
function grantFields(saved) {
  const hasNoModel = saved.models?.length === 0;
  const models = namesBox(saved.models, hasNoModel ? "None" : "The default agent's model");
  const [agents, tools, skills] = [saved.agents, saved.tools, saved.skills].map((names) =>
    namesBox(names, "None"),
  );
  return {
    fields: [
      field("Shared agents", agents, "Each brings its own model, tools and skills."),
      field("Models", models, "For its own agents, and for its runs."),
      field("Tools", tools, "Tools, MCP servers and hooks, for its own agents."),
      field("Skills", skills, "For its own agents."),
    ],
    /** @returns {Grants} */
    read: () => ({
      models: namesIn(models).length > 0 || hasNoModel ? namesIn(models) : null,
      agents: namesIn(agents),
      tools: namesIn(tools),
      skills: namesIn(skills),
    }),
  };
}

/** @param {Quota} saved */
function capFields(saved) {
  const tokens = capBox(saved.tokens_per_day);
  const money = capBox(saved.cost_usd_per_month, { step: "any" });
  const runs = capBox(saved.active_runs, { min: 1 });
  const storage = capBox(saved.stored_bytes && saved.stored_bytes / MEGABYTE, { step: "any" });
  /** @param {number} bytes */
  const megabytes = (bytes) => `${count(bytes / MEGABYTE)} MB`;
  return {
    fields: [
      field("Tokens a day", tokens, used(saved.tokens_today, count, "today")),
      field("US dollars a month", money, used(saved.cost_usd_this_month, cost, "this month")),
      field("Runs at once", runs, "More wait in the queue."),
      field("Storage in MB", storage, used(saved.stored_bytes_now, megabytes, "now")),
    ],
    /** @returns {Caps} */
    read: () => ({
      tokens_per_day: capIn(tokens),
      cost_usd_per_month: capIn(money),
      active_runs: capIn(runs),
      stored_bytes: storage.value ? Math.round(storage.valueAsNumber * MEGABYTE) : null,
    }),
  };
}

/** @param {number | null} value */
function capBox(value, limits = {}) {
  return h("input", { type: "number", value, min: 0, placeholder: "No cap", ...limits });
}

/** @param {HTMLInputElement} box */
function capIn(box) {
  return box.value ? box.valueAsNumber : null;
}

/**
 * @param {number | null} amount
 * @param {(amount: number) => string} format
 * @param {string} when
 */
function used(amount, format, when) {
  return typeof amount === "number" ? `${format(amount)} used ${when}.` : undefined;
}
