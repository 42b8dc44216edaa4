// An agent that the API has made: its published version, its draft, and the changes that an admin makes to them.
// Every change names what it means to replace, and fails if someone else has made one first.

import { agentPath, loadAgents } from "./agents.js";
import { get, getVersioned, ifMatch, remove, sendVersioned, withQuery } from "./api.js";
import { changedElsewhere, hasCode } from "./errors.js";

/** @import { Versioned } from "./api.js" */
/** @import { Agent, AgentDefinition, AgentVersion } from "../types.js" */

const IF_NEW = { "If-None-Match": "*" };

export class StoredAgent {
  /** The version that users get. @type {Versioned<Agent> | undefined} */
  published;
  /** The latest version, if that has never been published. @type {Versioned<Agent> | undefined} */
  draft;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.path = agentPath(name);
  }

  /** What an admin works on. There is none if the agent does not exist, or is not the caller's to change. */
  get current() {
    return (this.draft ?? this.published)?.value;
  }

  async read() {
    const [published, draft] = await Promise.all([getVersioned(this.path).catch(absent), this.#readDraft()]);
    this.published = published?.value.definition ? published : undefined;
    this.draft = draft;
    return this;
  }

  /** @param {AgentDefinition} definition */
  async saveDraft(definition) {
    await this.#ensureSameDraft();
    const condition = conditionOn(this.draft ?? this.published);
    const saved = await sendVersioned("PUT", `${this.path}?draft=true`, definition, condition);
    // The published definition, unchanged, makes no draft.
    if (saved.value.draft) this.draft = saved;
  }

  /** @param {AgentDefinition} definition */
  async publish(definition) {
    const condition = conditionOn(this.published);
    if (this.draft) {
      // A plain PUT of the published definition would change nothing, and leave the draft standing.
      await this.saveDraft(definition);
      const { version } = this.draft.value;
      this.published = await sendVersioned("POST", `${this.path}/publish`, { version }, condition);
      this.draft = undefined;
    } else {
      await this.#ensureSameDraft();
      this.published = await sendVersioned("PUT", this.path, definition, condition);
    }
    // The agent is saved even if this fails, and the pickers catch up within a minute.
    await loadAgents().catch(() => {});
  }

  async remove() {
    await this.#ensureSameDraft();
    await remove(this.path, conditionOn(this.published));
    await loadAgents();
  }

  /** @returns {Promise<Versioned<Agent> | undefined>} */
  async #readDraft() {
    /** @type {AgentVersion | undefined} */
    const latest = (await get(`${this.path}/versions`, { limit: "1" }).catch(absent))?.data[0];
    if (!latest?.draft) return;
    // A deleted agent's draft is still listed, but is not found here.
    return getVersioned(withQuery(this.path, { version: String(latest.version) })).catch(absent);
  }

  /** The published version's tag stays the same when someone saves a draft, so `If-Match` alone would miss that. */
  async #ensureSameDraft() {
    if ((await this.#readDraft())?.value.version !== this.draft?.value.version) throw changedElsewhere();
  }
}

/** @param {Versioned<Agent> | undefined} version */
function conditionOn(version) {
  return version ? ifMatch(version.etag) : IF_NEW;
}

/** A tenant's admin is refused the versions of a shared agent. @param {unknown} error @returns {undefined} */
function absent(error) {
  if (!hasCode(error, "not_found") && !hasCode(error, "forbidden")) throw error;
}
