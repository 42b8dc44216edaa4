// One agent, beside a chat to try it. An admin also gets its editor and its versions, unless it is in the server's file.

import { h } from "../shared/dom.js";
import { agentPath } from "../core/agents.js";
import { persist } from "../core/alerts.js";
import { get, withQuery } from "../core/api.js";
import { me } from "../core/session.js";
import { StoredAgent } from "../core/stored-agent.js";
import { pageView } from "../ui/page.js";
import { agentChat } from "./agent-chat.js";
import { agentEditor } from "./agent-editor.js";

/** @import { Agent } from "../types.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function agentView(signal, name) {
  const stored = new StoredAgent(name);
  if (me.admin) await persist(() => stored.read(), signal);
  /** @type {Agent} */
  const agent = stored.current ?? (await persist(() => get(agentPath(name)), signal));
  const chatLink = h("a", { class: "button", href: withQuery("#/", { agent: name }) }, "Chat");
  const commands = [
    h("a", { class: "button quiet", href: withQuery("#/runs", { agent: name }) }, "Runs"),
    chatLink,
  ];
  if (me.end_user) return pageView(name, commands, summaryView(agent));

  const chat = await agentChat(agent, signal);
  if (!stored.current)
    return pageView(name, commands, h("div", { class: "workbench" }, summaryView(agent), chat.element));

  function showVersion() {
    chat.update(stored.current ?? agent);
    // The main chat starts only what is published.
    chatLink.hidden = !stored.published;
  }

  const editor = await agentEditor(stored, showVersion, signal);
  const workbench = h("div", { class: "workbench" }, editor.element, chat.element, editor.history);
  return pageView(name, [...commands, editor.deleteButton], workbench);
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
