// The settings that a run had, as far as the caller may read them.

import { agentPath } from "../core/agents.js";
import { get } from "../core/api.js";
import { ApiError } from "../core/errors.js";
import { me } from "../core/session.js";

/** @import { Run } from "../types.js" */

/**
 * @typedef {object} RunSettings
 * @property {Record<string, unknown> & { instructions?: string }} values Its agent's, under those of its request.
 * @property {boolean} isFromRequest The instructions are as the model got them, with all that the server has added.
 */

/**
 * @param {Run} run
 * @returns {Promise<RunSettings>}
 */
export async function settingsOf({ id, agent, agent_version, model }) {
  const version = String(agent_version);
  const [asked, stored] = await Promise.all([
    !me.end_user && get(`runs/${id}/settings`).catch(unreadable),
    me.admin && agent && agent_version !== null && get(agentPath(agent), { version }).catch(unreadable),
  ]);
  const definition = stored?.definition;
  const values = { agent_version, ...definition, ...asked, model, instructions_template: undefined };
  if (values.instructions !== undefined || me.end_user) return { values, isFromRequest: false };
  if (definition && !definition.instructions_template)
    return { values: { ...values, instructions: "" }, isFromRequest: false };

  // Only here can one read a rendered template, or the instructions of an agent of the server's file.
  const request = await get(`runs/${id}/requests/1`).catch(unreadable);
  if (request) values.instructions = withoutEnding(systemText(request), asked?.additional_instructions);
  return { values, isFromRequest: Boolean(request) };
}

/** For what is not kept, or is not the caller's to see. @param {unknown} error @returns {undefined} */
function unreadable(error) {
  if (!(error instanceof ApiError && [403, 404, 410].includes(error.status))) throw error;
}

/** Each provider's protocol has a place of its own for it. @param {any} request @returns {string} */
function systemText(request) {
  const opening = (request.messages ?? request.input)?.[0];
  const message = ["system", "developer"].includes(opening?.role) ? opening.content : "";
  /** @type {string | { text: string }[]} */
  const content = request.system ?? request.instructions ?? request.systemInstruction?.parts ?? message;
  return typeof content === "string" ? content : content.map((part) => part.text).join("\n\n");
}

/**
 * @param {string} text
 * @param {string | undefined} ending
 */
function withoutEnding(text, ending) {
  return ending && text.endsWith(ending) ? text.slice(0, -ending.length).replace(/\n\n$/, "") : text;
}
