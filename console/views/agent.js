// One agent. An admin also gets its editor and its versions, unless it is in the server's file.

import { h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { getVersioned, withQuery } from "../core/api.js";
import { me } from "../core/session.js";
import { pageView } from "../ui/page.js";
import { agentEditorView, agentPath } from "./agent-editor.js";

/** @import { Versioned } from "../core/api.js" */
/** @import { Agent } from "../types.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function agentView(signal, name) {
  /** @type {Versioned<Agent>} */
  const agent = await persist(() => getVersioned(agentPath(name)), signal);
  const commands = [
    h("a", { class: "button quiet", href: withQuery("#/runs", { agent: name }) }, "Runs"),
    h("a", { class: "button", href: withQuery("#/", { agent: name }) }, "Chat"),
  ];
  if (agent.value.definition) return agentEditorView(agent, commands, signal);
  return pageView(name, commands, summaryView(agent.value));
}

/** @param {Agent} agent */
function summaryView({ description, model, tools, builtin_tools, subagents, memory, version }) {
  const rows = [
    ...tools.map(({ name, description, approval, client }) =>
      toolRow(name, description, approval ? "Needs approval" : client && "Run by the client"),
    ),
    ...builtin_tools.map((name) => toolRow(name, "", "Run by the provider")),
    ...subagents.map((name) => toolRow(name, "", "Sub-agent")),
  ];
  return h(
    "div",
    { class: "stack" },
    description && h("p", { dir: "auto" }, description),
    h("p", {}, "Model ", h("code", {}, model), memory && ", with memory"),
    me.admin &&
      version === null &&
      h("p", { class: "callout" }, "This agent is set in the server's file, and can be changed only there."),
    h("h2", {}, "Tools"),
    rows.length > 0
      ? h("div", { class: "list" }, h("ul", {}, ...rows))
      : h("p", { class: "muted" }, "It has none."),
  );
}

/**
 * @param {string} name
 * @param {string} description
 * @param {string | false} remark
 */
function toolRow(name, description, remark) {
  const main = h(
    "div",
    { class: "main" },
    h("code", { class: "title" }, name),
    h("p", { class: "muted" }, description),
  );
  return h("li", { class: "row" }, main, remark && h("span", { class: "badge" }, remark));
}
