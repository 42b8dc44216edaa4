// The agents that the caller may use, for the pickers.

import { h } from "../shared/dom.js";
import { get } from "./api.js";
import { me } from "./session.js";

/** @import { Agent } from "../types.js" */

/** Those of the file, and the first 200 others. @type {Agent[]} */
export let agents = [];

/** @param {string} name */
export const agentPath = (name) => `agents/${encodeURIComponent(name)}`;

export async function loadAgents() {
  agents = (await get("agents", { limit: "200" })).data;
}

/** @param {string | null} [selected] Offered even if the list lacks it, so that no other takes its place unseen. */
export function agentPicker(selected) {
  const options = agents.map(({ name, model, description }) =>
    h("option", { value: name, title: description }, me.end_user ? name : `${name} · ${model}`),
  );
  const picker = h("select", { "aria-label": "Agent", class: "truncate" }, ...options);
  const name = selected ?? agents.find((agent) => agent.name === "default")?.name;
  if (name && !agents.some((agent) => agent.name === name)) picker.append(h("option", { value: name }, name));
  if (name) picker.value = name;
  return picker;
}
