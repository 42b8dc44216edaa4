// Finds out how a pause ended, and puts that in words.

import { json, personName } from "../core/format.js";
import { me } from "../core/session.js";
import { runEvents } from "../core/stream.js";

/** @import { Action, PendingAction } from "../types.js" */

/** An answer becomes an event only when a node takes the run up again. */
const WAIT_MS = 15_000;

/** @typedef {{ text: string, answers?: Action[] }} Outcome Without `answers`, nobody is known to have answered. */

/** @type {Outcome} */
export const UNKNOWN = { text: "This no longer waits for an answer." };

/**
 * @param {string} runId The run that paused, which may be a sub-agent's.
 * @param {PendingAction[]} pending
 * @returns {Promise<Outcome>}
 */
export async function outcomeOf(runId, pending) {
  const kinds = /** @type {const} */ (["execution_paused", "execution_resumed", "execution_complete"]);
  let hasPaused = false;
  try {
    for await (const event of runEvents(runId, [...kinds], AbortSignal.timeout(WAIT_MS))) {
      if (event.kind === "execution_paused")
        hasPaused ||= event.pending_actions[0]?.expires_at === pending[0].expires_at;
      else if (!hasPaused) continue;
      else if (event.kind === "execution_resumed" && event.actions.length > 0)
        return { text: describe(event.actions, pending), answers: event.actions };
      else if (event.kind === "execution_complete" && event.status === "cancelled")
        return { text: "The run was cancelled." };
      else return { text: "Nobody answered in time." };
    }
  } catch {
    // The run may have been deleted, or the server may be away. The pause is over all the same.
  }
  return UNKNOWN;
}

/**
 * @param {Action[]} answers
 * @param {PendingAction[]} pending
 */
export function describe(answers, pending) {
  const sentences = answers.map(({ tool_call_id, approved, arguments: edited, answered_by }) => {
    const { tool_name: tool = "call", type } = pending.find((it) => it.tool_call_id === tool_call_id) ?? {};
    const granted = type === "authorization" ? "connected" : type === "elicitation" ? "answered" : "approved";
    const verb = approved == null ? "answered" : approved ? granted : "denied";
    const by = answered_by ? ` by ${personName(answered_by)}` : "";
    return `“${tool}” was ${verb}${by}${edited ? ", with other arguments" : ""}.`;
  });
  return sentences.join(" ");
}

/**
 * Whether the pause ended as this caller asked. A refused answer may repeat one whose reply was lost.
 * @param {Outcome} outcome
 * @param {Action[]} sent
 */
export function endedAs({ answers = [] }, sent) {
  /** @param {Action} action */
  const gist = (action) =>
    json([action.approved, action.arguments, action.reason, action.result, action.error]);
  const isOwn = answers.every(({ answered_by }) => !answered_by || answered_by === me.owner);
  return isOwn && answers.map(gist).join() === sent.map(gist).join();
}
