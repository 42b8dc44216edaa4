// Makes an agent by API, and changes it: as a draft, or for its users at once.

import { fill, h } from "../shared/dom.js";
import { discardDrafts } from "../core/drafts.js";
import { hasCode, mayHaveWorked } from "../core/errors.js";
import { sameJson } from "../core/format.js";
import { agentUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { StoredAgent } from "../core/stored-agent.js";
import { field, iconButton } from "../ui/controls.js";
import { formView } from "../ui/form.js";
import { pageView } from "../ui/page.js";
import { deletionWarning } from "./agent-dependents.js";
import { definitionFields } from "./agent-fields.js";
import { versionsView } from "./agent-versions.js";

/** @import { AgentDefinition } from "../types.js" */
/** @import { Content } from "../ui/form.js" */

const SAVE_DRAFT = "Save draft";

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
   * @param {boolean} asDraft
   */
  async function create(chosen, definition, asDraft) {
    const taken = new Error(`There is already an agent called “${chosen}”.`);
    const agent = await new StoredAgent(chosen).read();
    const found = agent.current?.definition;
    if (found && !unanswered.some((attempt) => sameJson(attempt, [chosen, found]))) throw taken;
    try {
      await (asDraft ? agent.saveDraft(definition) : agent.publish(definition));
    } catch (error) {
      if (mayHaveWorked(error)) unanswered.push([chosen, definition]);
      throw hasCode(error, "precondition_failed") || hasCode(error, "read_only_agent") ? taken : error;
    }
  }

  const form = formView({
    draft: "new agent",
    fields: [field("Name", name), ...fields],
    label: "Create",
    otherLabel: SAVE_DRAFT,
    async submit(pressed) {
      const chosen = name.value.trim();
      await create(chosen, read(), pressed === SAVE_DRAFT);
      location.hash = agentUrl(chosen);
    },
  });
  return { ...pageView("New agent", [], h("div", { class: "card" }, form)), focus: () => name.focus() };
}

/**
 * @param {StoredAgent} agent
 * @param {() => void} changed Is called when the editor goes on to another version.
 * @param {AbortSignal} signal
 */
export async function agentEditor(agent, changed, signal) {
  const place = `agent ${agent.name}`;
  const standing = h("p", { class: "callout paused" });
  const editor = h("div", { class: "card" });
  const versions = versionsView(agent, restore, signal);

  /** Brings all around the form up to date, and returns what the form is to show. @returns {Content} */
  function present(status = `Version ${agent.current?.version}`) {
    fill(standing, draftNotice(agent));
    changed();
    const { fields, read } = definitionFields(agent.current?.definition ?? {});
    return { fields, status, submit: (pressed) => (pressed === SAVE_DRAFT ? saveDraft : publish)(read()) };
  }

  /** @param {AgentDefinition} definition */
  async function saveDraft(definition) {
    await agent.saveDraft(definition);
    versions.refresh();
    return present(agent.draft ? `Saved as draft ${agent.draft.value.version}.` : "Nothing has changed.");
  }

  /** @param {AgentDefinition} definition */
  async function publish(definition) {
    await agent.publish(definition);
    versions.refresh();
    return present(`Published as version ${agent.current?.version}.`);
  }

  async function reload() {
    await agent.read();
    if (!agent.current) throw new Error("Someone has deleted this agent. Save to make it again.");
    versions.refresh();
    return present();
  }

  /** @param {Content} content */
  function showForm(content) {
    fill(editor, formView({ ...content, draft: place, label: "Publish", otherLabel: SAVE_DRAFT, reload }));
  }

  /** Shows the change that a restore or a deletion would have undone. @param {unknown} error @returns {Promise<never>} */
  async function showConflict(error) {
    if (hasCode(error, "precondition_failed")) showForm(await reload());
    throw error;
  }

  /** @param {AgentDefinition} definition */
  function restore(definition) {
    return publish(definition).then(showForm, showConflict);
  }

  async function erase() {
    const warning = await deletionWarning(agent.name);
    if (signal.aborted || !confirm(warning)) return;
    await agent.remove().catch(showConflict);
    discardDrafts(place);
    location.hash = "#/agents";
  }

  showForm(present());
  await versions.refresh();
  return {
    element: h("div", { class: "stack" }, standing, editor),
    history: versions.element,
    deleteButton: iconButton("trash", "Delete agent", erase),
  };
}

/** @param {StoredAgent} agent */
function draftNotice({ draft, published }) {
  if (!draft) return;
  const meanwhile = published ? `Users get version ${published.value.version}` : "Only admins can use it";
  return `Version ${draft.value.version} is a draft. ${meanwhile} until you publish it.`;
}
