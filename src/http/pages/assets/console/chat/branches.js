// Fork, regenerate and edit. History is never rewritten, so each goes on in a copy of the thread.

import { h } from "../../shared/dom.js";
import { get, remove, send } from "../core/api.js";
import { excerpt, titleOf } from "../core/format.js";
import { threadUrl } from "../core/routes.js";
import { actingFor } from "../core/session.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { refreshThreads } from "../ui/sidebar.js";
import { startRun } from "../composer/composer.js";

/** @import { InputPart, Message, Page, Thread } from "../types.js" */
/** @import { Submission } from "../composer/composer.js" */

/** @typedef {{ thread: Thread, agent: string }} Origin */

/**
 * @param {Origin} origin
 * @param {Message} [message] The last one to keep.
 */
export async function fork(origin, message) {
  await open(await copy(origin, excerpt(`Fork of ${titleOf(origin.thread)}`), message));
}

/**
 * @param {Origin} origin
 * @param {Message} answer
 */
export async function regenerate(origin, answer) {
  const question = await findBefore(answer, (message) => message.role === "user");
  if (!question) throw new Error("This answer has no question before it.");
  await open(await copy(origin, marked(origin, "regenerated"), question), { agent: origin.agent });
}

/**
 * @param {Origin} origin
 * @param {Message} question
 */
export function editAndResend(origin, question) {
  const text = h("textarea", { rows: 5, dir: "auto", required: true });
  text.value = question.content;
  openDialog("Edit and resend", {
    fields: [field("Your message", text, "It goes to a copy of the thread. This one stays as it is.")],
    label: "Resend",
    async submit() {
      /** @type {InputPart[]} */
      const input = question.parts.flatMap((part) =>
        part.type === "image" || part.type === "file" ? part : [],
      );
      input.push({ type: "text", text: text.value });
      const previous = await findBefore(question, () => true);
      await open(await copy(origin, marked(origin, "edited"), previous ?? null), {
        agent: origin.agent,
        input,
      });
    },
  });
}

/**
 * @param {Origin} origin
 * @param {string} mark
 */
function marked({ thread }, mark) {
  return `${excerpt(titleOf(thread).replace(/ \((edited|regenerated)\)$/, ""))} (${mark})`;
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
 * @param {Origin} origin
 * @param {string} title
 * @param {Message | null} [last] Null copies no message, and none copies all.
 * @returns {Promise<Thread>}
 */
function copy({ thread, agent }, title, last) {
  // A copy has no runs to tell its agent by. It is no version of a front end's chat either.
  const body = { title, metadata: { ...thread.metadata, chat_id: undefined, console_agent: agent } };
  if (last === null) return send("POST", "threads", body, actingFor(thread.owner));
  return send("POST", `threads/${thread.id}/fork`, { ...body, message_id: last?.id });
}

/**
 * @param {Thread} thread
 * @param {Submission} [submission]
 */
async function open({ id }, submission) {
  try {
    if (submission) await startRun(`threads/${id}/runs`, submission);
  } catch (error) {
    await remove(`threads/${id}`).catch(() => {});
    throw error;
  }
  location.hash = threadUrl(id);
  await refreshThreads();
}
