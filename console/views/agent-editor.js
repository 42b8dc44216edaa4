// Makes and changes an agent by API. Every request names the version that it means to replace.

import { fill, h } from "../shared/dom.js";
import { loadAgents } from "../core/agents.js";
import { getVersioned, ifMatch, remove, sendVersioned } from "../core/api.js";
import { discardDrafts } from "../core/drafts.js";
import { hasCode, mayHaveWorked } from "../core/errors.js";
import { dateAndTime, json, sameJson } from "../core/format.js";
import { agentUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, field, iconButton } from "../ui/controls.js";
import { formView } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { definitionFields } from "./agent-fields.js";

/** @import { Versioned } from "../core/api.js" */
/** @import { Agent, AgentDefinition, AgentVersion } from "../types.js" */
/** @import { Content } from "../ui/form.js" */

const IF_NEW = { "If-None-Match": "*" };

/** @param {string} name */
export const agentPath = (name) => `agents/${encodeURIComponent(name)}`;

/**
 * @param {string} name
 * @param {AgentDefinition} definition
 * @param {Record<string, string>} condition
 * @returns {Promise<Versioned<Agent>>}
 */
async function put(name, definition, condition) {
  const saved = await sendVersioned("PUT", agentPath(name), definition, condition);
  // The agent is saved even if this fails, and the pickers catch up within a minute.
  await loadAgents().catch(() => {});
  return saved;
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
  /** An agent that is one of these was made by this form. @type {[string, AgentDefinition | undefined][]} */
  const unanswered = [];

  /**
   * @param {string} chosen
   * @param {AgentDefinition} definition
   */
  async function create(chosen, definition) {
    try {
      await put(chosen, definition, IF_NEW);
    } catch (error) {
      if (mayHaveWorked(error)) unanswered.push([chosen, definition]);
      if (!hasCode(error, "precondition_failed") && !hasCode(error, "read_only_agent")) throw error;
      /** @type {Versioned<Agent>} */
      const { value: taken, etag } = await getVersioned(agentPath(chosen));
      if (!unanswered.some((attempt) => sameJson(attempt, [chosen, taken.definition])))
        throw new Error(`There is already an agent called “${chosen}”.`, { cause: error });
      await put(chosen, definition, ifMatch(etag));
    }
  }

  const form = formView({
    draft: "new agent",
    fields: [field("Name", name), ...fields],
    label: "Create",
    async submit() {
      const chosen = name.value.trim();
      await create(chosen, read());
      location.hash = agentUrl(chosen);
    },
  });
  return { ...pageView("New agent", [], h("div", { class: "card" }, form)), focus: () => name.focus() };
}

/**
 * @param {Versioned<Agent>} first
 * @param {HTMLElement[]} commands
 * @param {AbortSignal} signal
 */
export async function agentEditorView(first, commands, signal) {
  const { name } = first.value;
  /** Holds if the agent is still as the editor shows it. */
  let condition = ifMatch(first.etag);

  /**
   * @param {Versioned<Agent>} agent
   * @param {string} [status]
   * @returns {Content}
   */
  function contentOf({ value: { definition = {}, version }, etag }, status = `Version ${version}`) {
    condition = ifMatch(etag);
    const { fields, read } = definitionFields(definition);
    return { fields, status, submit: () => save(read()) };
  }

  /** @param {AgentDefinition} definition */
  async function save(definition) {
    const saved = await put(name, definition, condition);
    versions.refresh();
    return contentOf(saved, `Saved as version ${saved.value.version}.`);
  }

  async function reload() {
    const latest = await getVersioned(agentPath(name)).catch((error) => {
      if (!hasCode(error, "not_found")) throw error;
      condition = IF_NEW;
      throw new Error("Someone has deleted this agent. Save to make it again.");
    });
    versions.refresh();
    return contentOf(latest);
  }

  /** @param {Content} content */
  function showEditor(content) {
    fill(editor, formView({ ...content, draft: `agent ${name}`, label: "Save", reload }));
  }

  /** Shows the change that a restore or a deletion would have undone. @param {unknown} error @returns {Promise<never>} */
  async function showConflict(error) {
    if (hasCode(error, "precondition_failed")) showEditor(await reload());
    throw error;
  }

  async function erase() {
    if (!confirm(`Delete the agent “${name}”? Its runs that are under way go on.`)) return;
    await remove(agentPath(name), condition).catch(showConflict);
    discardDrafts(`agent ${name}`);
    await loadAgents();
    location.hash = "#/agents";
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
    const restore = button(`Restore version ${version}`, () =>
      save(definition).then(showEditor, showConflict),
    );
    return [h("details", { class: "main version" }, summary, h("pre", {}, json(definition)), restore)];
  }

  const editor = h("div", { class: "card" });
  const versions = pagedList({
    path: `${agentPath(name)}/versions`,
    key: (/** @type {AgentVersion} */ { version }) => String(version),
    view: rowOf(versionRow),
    empty: () => "",
    signal,
  });
  showEditor(contentOf(first));
  await versions.refresh();
  const erasing = iconButton("trash", "Delete agent", erase);
  return pageView(name, [...commands, erasing], editor, h("h2", {}, "Versions"), versions.element);
}
