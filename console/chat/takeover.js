// An admin takes a user's thread over, answers in the agent's place, and hands it back. The API calls that `held`.

import { fill, h, setText } from "../shared/dom.js";
import { send } from "../core/api.js";
import { personName } from "../core/format.js";
import { isMine, me } from "../core/session.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Submission } from "../composer/composer.js" */
/** @import { Thread } from "../types.js" */

const CANCELS_PAUSE = "This thread's run waits for an answer, and taking over cancels it. Take over?";

/** @param {Thread} thread */
function mayTakeOver(thread) {
  return me.admin && !isMine(thread) && !thread.parent_thread_id;
}

/** The name of the user whom the caller answers in the agent's place, if any. @param {Thread} thread */
export function answeredUser(thread) {
  return thread.held && mayTakeOver(thread) ? personName(thread.owner) : null;
}

/**
 * @param {string} threadId
 * @param {Submission} submission
 */
export async function sendAnswer(threadId, { input, idempotencyKey = "" }) {
  const message = { role: "assistant", content: input };
  await send("POST", `threads/${threadId}/messages`, message, { "Idempotency-Key": idempotencyKey });
}

/**
 * @param {Thread} thread Call `draw` when it has changed.
 * @param {{ isPaused: () => boolean, changed: (latest: Thread) => void }} chat
 */
export function takeoverView(thread, { isPaused, changed }) {
  const label = h("span", { class: "label" });
  const toggleButton = button([], toggle, "quiet");
  const notice = h("p", { class: "takeover", role: "status" });

  async function toggle() {
    const held = !thread.held;
    if (held && isPaused() && !confirm(CANCELS_PAUSE)) return;
    changed(await send("PATCH", `threads/${thread.id}`, { held }));
  }

  function news() {
    const user = answeredUser(thread);
    if (user)
      return `Taken over. The agent is silent until you hand back, and what you write goes to ${user}.`;
    if (thread.held) return "A person has taken over this conversation, and answers in place of the agent.";
    // Only one who has seen it taken over needs to be told that this is past.
    return notice.textContent ? "The agent answers again." : "";
  }

  function draw() {
    toggleButton.hidden = !(mayTakeOver(thread) || (me.admin && thread.held));
    setText(label, (toggleButton.title = thread.held ? "Hand back" : "Take over"));
    // A phone shows the icon alone.
    const name = thread.held ? "back" : "person";
    if (!toggleButton.querySelector(`.icon-${name}`)) fill(toggleButton, icon(name), label);
    notice.classList.toggle("running", Boolean(thread.held));
    if (notice.textContent !== news()) fill(notice, news());
  }

  draw();
  return { button: toggleButton, notice, draw };
}
