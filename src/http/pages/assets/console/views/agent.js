// One agent. An admin also gets its editor and its versions, unless it is in the server's file.

import { fill, h } from "../../shared/dom.js";
import { loadAgents } from "../core/agents.js";
import { persist } from "../core/alerts.js";
import { get, remove, send, withQuery } from "../core/api.js";
import { ApiError } from "../core/errors.js";
import { dateAndTime, json } from "../core/format.js";
import { agentUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, field, iconButton } from "../ui/controls.js";
import { formView } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { definitionFields } from "./agent-fields.js";

/** @import { Agent, AgentDefinition, AgentVersion } from "../types.js" */

/** @param {string} name */
const pathOf = (name) => `agents/${encodeURIComponent(name)}`;

/**
 * @param {string} name
 * @param {AgentDefinition} definition
 * @returns {Promise<Agent>}
 */
async function save(name, definition) {
  const agent = await send("PUT", pathOf(name), definition);
  await loadAgents();
  return agent;
}

export function newAgentView() {
  if (!me.admin) throw new Error("Only an admin can make agents.");
  const name = h("input", {
    required: true,
    maxlength: 128,
    pattern: "[^\\/]+",
    title: "A name has no slash.",
  });
  const { fields, read } = definitionFields({});
  const form = formView({
    fields: [field("Name", name), ...fields],
    label: "Create",
    async submit() {
      const chosen = name.value.trim();
      // Saving would replace an agent of that name without a word.
      const taken = await get(pathOf(chosen)).catch((error) => {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
      });
      if (taken) throw new Error(`There is already an agent called “${chosen}”.`);
      await save(chosen, read());
      location.hash = agentUrl(chosen);
    },
  });
  return { ...pageView("New agent", [], h("div", { class: "card" }, form)), focus: () => name.focus() };
}

/**
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function agentView(signal, name) {
  /** @type {Agent} */
  const agent = await persist(() => get(pathOf(name)), signal);
  const commands = [
    h("a", { class: "button quiet", href: withQuery("#/runs", { agent: name }) }, "Runs"),
    h("a", { class: "button", href: withQuery("#/", { agent: name }) }, "Chat"),
  ];
  if (!agent.definition) return pageView(name, commands, summaryView(agent));

  async function erase() {
    if (!confirm(`Delete the agent “${name}”? Its runs that are under way go on.`)) return;
    await remove(pathOf(name));
    await loadAgents();
    location.hash = "#/agents";
  }

  /** @param {AgentDefinition} definition */
  async function change(definition) {
    const saved = await save(name, definition);
    showEditor(saved, `Saved as version ${saved.version}.`);
    await versions.refresh();
  }

  /**
   * @param {Agent} agent
   * @param {string} note
   */
  function showEditor({ definition = {} }, note) {
    const { fields, read } = definitionFields(definition);
    const beside = h("span", { class: "muted", role: "status" }, note);
    fill(editor, formView({ fields, label: "Save", submit: () => change(read()), beside }));
  }

  /** @param {AgentVersion} version */
  function versionRow({ version, created_at, definition }) {
    const summary = h(
      "summary",
      {},
      icon("chevron"),
      h("strong", {}, `Version ${version}`),
      h("span", { class: "muted" }, dateAndTime(created_at)),
    );
    const restore = button(`Restore version ${version}`, () => change(definition));
    return [h("details", { class: "main version" }, summary, h("pre", {}, json(definition)), restore)];
  }

  const editor = h("div", { class: "card" });
  const versions = pagedList({
    path: `${pathOf(name)}/versions`,
    key: (/** @type {AgentVersion} */ { version }) => String(version),
    view: rowOf(versionRow),
    empty: () => "",
    signal,
  });
  showEditor(agent, `Version ${agent.version}`);
  await versions.refresh();
  const erasing = iconButton("trash", "Delete agent", erase);
  return pageView(name, [...commands, erasing], editor, h("h2", {}, "Versions"), versions.element);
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
