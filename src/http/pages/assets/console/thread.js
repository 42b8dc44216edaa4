// An open thread: loads it, follows its stream, and carries out what the reader asks of it.

import { h, keyedList, oncePerFrame } from "../shared/dom.js";
import { persist } from "./alerts.js";
import { get, request, send } from "./api.js";
import { composerView, startRun } from "./composer.js";
import { Conversation, hasEnded } from "./conversation.js";
import { excerpt } from "./format.js";
import { historyReader } from "./history.js";
import { icon, iconButton } from "./icons.js";
import { HOME, threadUrl } from "./routes.js";
import { scrollerView } from "./scroller.js";
import { menuButton, refreshThreads } from "./sidebar.js";
import { follow } from "./stream.js";
import { titleOf } from "./titles.js";
import { turnView } from "./turn.js";

/** @import { Turn } from "./conversation.js" */
/** @import { Agent, Thread } from "./types.js" */

/**
 * @param {string} id
 * @param {Agent[]} agents
 * @param {AbortSignal} signal Ends the view.
 */
export async function threadView(id, agents, signal) {
  /** @type {Thread} */
  const thread = await persist(() => get(`threads/${id}`), signal);
  const conversation = new Conversation(parseInt(thread.resume_cursor));
  const readHistory = historyReader(id, conversation);
  const [title, hasEarlier] = await persist(() => Promise.all([titleOf(thread), readHistory()]), signal);

  const turns = h("div");
  const showTurns = keyedList(turns, () => turnView({ fork, cancel }));
  const earlier = h(
    "button",
    { class: "button earlier", hidden: !hasEarlier, onclick: showEarlier },
    "Show earlier messages",
  );
  const scroller = scrollerView(h("div", { class: "column" }, earlier, turns));
  const announcer = h("p", { class: "unseen", role: "status" });
  const composer = composerView(agents, {
    async submit(submission) {
      conversation.addRun(await startRun(`threads/${id}/runs`, submission));
      scroller.toEnd();
      drawSoon();
    },
    stop: () => cancel(activeTurn()),
  });
  const drawSoon = oncePerFrame(draw);
  const refreshSoon = oncePerFrame(refreshThreads);

  function activeTurn() {
    return conversation.turns.find((turn) => !hasEnded(turn.status));
  }

  function draw() {
    showTurns(conversation.turns);
    composer.setBusy(activeTurn() !== undefined);
  }

  async function showEarlier() {
    earlier.disabled = true;
    const more = await readHistory().finally(() => (earlier.disabled = false));
    scroller.keepPlace(() => {
      earlier.hidden = !more;
      draw();
    });
  }

  /** @param {Turn | undefined} turn */
  async function cancel(turn) {
    if (!turn) return;
    conversation.markCancelled(await send("POST", `runs/${turn.runId}/cancel`));
    drawSoon();
  }

  /** @param {string} [messageId] The last message to keep. */
  async function fork(messageId) {
    /** @type {Thread} */
    const copy = await send("POST", `threads/${id}/fork`, { message_id: messageId });
    await send("PATCH", `threads/${copy.id}`, { title: excerpt(`Fork of ${title}`) });
    location.hash = threadUrl(copy.id);
    await refreshThreads();
  }

  async function remove() {
    if (!confirm(`Delete “${title}” with all its messages and runs?`)) return;
    await request(`threads/${id}`, { method: "DELETE" });
    location.hash = HOME;
    await refreshThreads();
  }

  follow({ path: `threads/${id}/events`, threadId: id, after: thread.resume_cursor, signal }, (event) => {
    conversation.apply(event);
    drawSoon();
    if (event.kind === "execution_start") refreshSoon();
    if (event.kind === "execution_start") announcer.textContent = "The run started.";
    if (event.kind === "execution_paused") announcer.textContent = "The run waits for your answer.";
    if (event.kind === "execution_complete") announcer.textContent = `The run ended: ${event.status}.`;
  });
  composer.selectAgent(conversation.turns.findLast((turn) => turn.agent)?.agent);
  draw();

  const parent = thread.parent_thread_id;
  const header = h(
    "header",
    { class: "bar" },
    menuButton(),
    h("h1", { class: "truncate", dir: "auto" }, title),
    parent && h("a", { class: "button quiet", href: threadUrl(parent) }, icon("back"), "Parent thread"),
    h("button", { class: "button quiet", onclick: () => fork() }, icon("fork"), "Fork"),
    iconButton("trash", "Delete thread", remove),
  );
  const dock = h("div", { class: "column dock" }, composer.element);
  return {
    element: h("div", { class: "chat" }, header, scroller.element, dock, announcer),
    title,
    focus: composer.focus,
  };
}
