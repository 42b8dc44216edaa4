// Fork, regenerate and edit. History is never rewritten, so each goes on in a copy of the thread.

import { h } from "../shared/dom.js";
import { get, remove, send } from "../core/api.js";
import { once } from "../core/creation.js";
import { mayHaveWorked } from "../core/errors.js";
import { excerpt, titleOf } from "../core/format.js";
import { threadUrl } from "../core/routes.js";
import { actingFor } from "../core/session.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { refreshThreads } from "../ui/sidebar.js";
import { originalOf } from "../ui/thread-list.js";
import { startRun } from "../composer/composer.js";

/** @import { InputPart, Message, Page, Thread } from "../types.js" */
/** @import { Submission } from "../composer/composer.js" */

/**
 * `runId` is the run whose settings a new answer is to have. Imported and forked history has none.
 * @typedef {{ thread: Thread, agent: string, runId?: string }} Origin
 */

/**
 * @param {Origin} origin
 * @param {Message} [message] The last one to keep.
 */
export async function fork(origin, message) {
  await branch(origin, { title: excerpt(`Fork of ${titleOf(origin.thread)}`) }, message);
}

/**
 * @param {Origin} origin
 * @param {Message} answer
 */
export async function regenerate(origin, answer) {
  const question = await findBefore(answer, (message) => message.role === "user");
  if (!question) throw new Error("This answer has no question before it.");
  await branch(origin, versionOf(origin, "regenerated"), question, { agent: origin.agent });
}

/**
 * @param {Origin} origin
 * @param {Message} question
 */
export function editAndResend(origin, question) {
  const text = h("textarea", { rows: 5, dir: "auto", required: true });
  text.value = question.content;
  openDialog("Edit and resend", {
    draft: `resend ${question.id}`,
    fields: [field("Your message", text, "It goes to a copy of the thread. This one stays as it is.")],
    label: "Resend",
    async submit() {
      if (!text.value.trim()) throw new Error("Write the message that the agent is to get.");
      /** @type {InputPart[]} */
      const input = question.parts.flatMap((part) =>
        part.type === "image" || part.type === "file" ? part : [],
      );
      input.push({ type: "text", text: text.value });
      const previous = await findBefore(question, () => true);
      await branch(origin, versionOf(origin, "edited"), previous ?? null, { agent: origin.agent, input });
    },
  });
}

/**
 * @param {Origin} origin
 * @param {string} mark
 */
function versionOf({ thread }, mark) {
  const title = `${excerpt(titleOf(thread).replace(/ \((edited|regenerated)\)$/, ""))} (${mark})`;
  return { title, original: originalOf(thread) };
}

/**
 * Asks the server, since the page may not have read that far back.
 * @param {Message} start
 * @param {(message: Message) => boolean} matches
 */
async function findBefore(start, matches) {
  /** @type {string | null} */
  let cursor = start.block_id;
  while (cursor) {
    /** @type {Page<Message>} */
    const page = await get(`threads/${start.thread_id}/messages`, { order: "desc", limit: "10", cursor });
    const found = page.data.find(matches);
    if (found) return found;
    cursor = page.next_cursor;
  }
}

/**
 * Copies the thread, starts a run in the copy if there is a submission, and opens the copy.
 * @param {Origin} origin
 * @param {{ title: string, original?: string }} name A copy with an `original` is listed as a version of it.
 * @param {Message | null} [last] Null copies no message, and none copies all.
 * @param {Submission} [submission]
 */
async function branch({ thread, agent, runId }, { title, original }, last, submission) {
  // A copy has no runs to tell its agent by. It is no version of a front end's chat either.
  const metadata = {
    ...thread.metadata,
    chat_id: undefined,
    console_agent: agent,
    console_original: original,
  };
  const body = { title, metadata };
  // A copy of the whole thread is another copy once the thread has grown.
  const end = last === undefined ? thread.resume_cursor : last?.id;
  const id = await once(["branch", thread.id, end, body, runId, submission], async (key) => {
    const { id } = await copy(thread, body, last, `${key}-thread`);
    try {
      if (submission) await answerIn(id, runId, { ...submission, idempotencyKey: `${key}-run` });
    } catch (error) {
      // If the run may have started, the copy stays for the next attempt to find.
      if (!mayHaveWorked(error)) await remove(`threads/${id}`).catch(() => {});
      throw error;
    }
    return id;
  });
  location.hash = threadUrl(id);
  refreshThreads();
}

/**
 * @param {string} threadId
 * @param {string | undefined} runId The run whose settings to use, in place of the agent's.
 * @param {Submission & { idempotencyKey: string }} submission
 */
function answerIn(threadId, runId, submission) {
  if (!runId) return startRun(`threads/${threadId}/runs`, submission);
  const body = { thread_id: threadId, input: submission.input, background: true };
  return send("POST", `runs/${runId}/retry`, body, { "Idempotency-Key": submission.idempotencyKey });
}

/**
 * @param {Thread} thread
 * @param {object} body
 * @param {Message | null | undefined} last
 * @param {string} key
 * @returns {Promise<Thread>}
 */
function copy(thread, body, last, key) {
  const headers = { "Idempotency-Key": key };
  if (last !== null)
    return send("POST", `threads/${thread.id}/fork`, { ...body, message_id: last?.id }, headers);
  const createEmpty = (asOwner = {}) => send("POST", "threads", body, { ...headers, ...asOwner });
  // If the copy cannot be the owner's, it is the caller's own.
  return actingFor(thread, createEmpty, createEmpty);
}
