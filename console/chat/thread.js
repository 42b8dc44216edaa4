// An open thread: loads it, follows its stream, and carries out what the reader asks of it.

import { h, keyedList, oncePerFrame } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get, send } from "../core/api.js";
import { create } from "../core/creation.js";
import { hasEnded } from "../core/format.js";
import { poll } from "../core/poll.js";
import { threadUrl } from "../core/routes.js";
import { isMine } from "../core/session.js";
import { follow, runEvents } from "../core/stream.js";
import { iconButton } from "../ui/controls.js";
import { refreshInbox, refreshThreads } from "../ui/sidebar.js";
import { editAndResend, fork, regenerate } from "./branches.js";
import { composerView, startRun } from "../composer/composer.js";
import { Conversation, DETAIL_KINDS } from "./conversation.js";
import { historyReader } from "./history.js";
import { scrollerView } from "./scroller.js";
import { answeredUser, sendAnswer } from "./takeover.js";
import { threadBar } from "./thread-bar.js";
import { turnView } from "./turn.js";

/** @import { Run, RunEvent, Thread } from "../types.js" */
/** @import { Submission } from "../composer/composer.js" */
/** @import { Turn } from "./conversation.js" */
/** @import { TurnCommands } from "./turn.js" */

const CHANGED_HANDS =
  "This thread has just been taken over or handed back. Check your message, and send it again.";

/**
 * @param {string} id
 * @param {AbortSignal} signal Ends the view.
 */
export async function threadView(id, signal) {
  /** @type {Thread} */
  const thread = await persist(() => get(`threads/${id}`), signal);
  const conversation = new Conversation(parseInt(thread.resume_cursor));
  const readHistory = historyReader(id, conversation);
  let hasEarlier = await persist(readHistory, signal);
  /** Pages are read one after another. @type {Promise<unknown>} */
  let reading = Promise.resolve();

  const agent = conversation.turns.findLast((turn) => turn.agent)?.agent ?? thread.metadata.console_agent;
  const composer = composerView(
    { threadId: id, owner: thread, agent },
    { submit: start, stop: () => cancel(activeTurn()) },
  );
  /** @type {TurnCommands} */
  const commands = {
    fork: (turn, message) => fork(origin(turn), message),
    regenerate: (turn, message) => regenerate(origin(turn), message),
    edit: (turn, message) => editAndResend(origin(turn), message),
    retry,
    cancel,
    seen: readDetails,
  };

  const bar = threadBar(thread, {
    fork: () => fork(origin()),
    isPaused: () => conversation.turns.some((turn) => turn.pending.length > 0),
    changed: showWhoAnswers,
  });
  const turns = h("div");
  const showTurns = keyedList(turns, () => turnView(commands));
  const earlier = h("button", { class: "button earlier", onclick: showEarlier }, "Show earlier messages");
  const scroller = scrollerView(h("div", { class: "column" }, earlier, turns));
  const announcer = h("p", { class: "unseen", role: "status" });
  const drawSoon = oncePerFrame(draw);
  const refreshSoon = oncePerFrame(() =>
    Promise.allSettled([refreshThreads(), refreshInbox(), bar.refresh()]),
  );

  /** What a copy of the thread starts from. @param {Turn} [turn] */
  function origin(turn) {
    // The copy would be taken over too, with nobody there to answer.
    if (thread.held) throw new Error("This can be done once the agent has the conversation back.");
    const runId = turn?.agent && !turn.isSubagent ? turn.runId : undefined;
    return { thread, agent: turn?.agent ?? composer.agent(), runId };
  }

  function activeTurn() {
    return conversation.turns.find((turn) => !hasEnded(turn.status));
  }

  function draw() {
    earlier.hidden = !hasEarlier;
    showTurns(conversation.turnsInContext);
    composer.setBusy(activeTurn() !== undefined);
  }

  function showWhoAnswers() {
    composer.setAnswering(answeredUser(thread));
  }

  function showEarlier() {
    const readPage = async () => {
      if (!hasEarlier) return;
      hasEarlier = await persist(readHistory, signal);
      scroller.keepPlace(draw);
    };
    return (reading = reading.then(readPage, readPage));
  }

  async function toStart() {
    while (hasEarlier) await showEarlier();
    scroller.toStart();
  }

  /** Reads what a past turn's messages do not say, such as who approved a call. @param {Turn} turn */
  async function readDetails({ runId, number }) {
    if (!runId || number >= conversation.firstLiveTurn) return;
    try {
      for await (const event of runEvents(runId, DETAIL_KINDS)) conversation.apply(event);
    } catch {
      // The events may be past their retention, and the turn reads well without them.
    }
    drawSoon();
  }

  /** @param {Submission} submission */
  async function start(submission) {
    if (!isMine(thread)) {
      // In whose name the message goes depends on this, and another admin may have changed it.
      await bar.refresh();
      if (Boolean(answeredUser(thread)) !== Boolean(submission.asPerson)) throw new Error(CHANGED_HANDS);
    }
    if (!submission.asPerson) return showNewRun(await startRun(`threads/${id}/runs`, submission));
    await sendAnswer(id, submission);
    scroller.toEnd();
  }

  /** The server has the run's settings, some of which the caller may not even read. @param {Turn} turn */
  async function retry({ runId }) {
    /** @type {Run} */
    const run = await create(`runs/${runId}/retry`, { background: true });
    if (run.thread_id === id) return showNewRun(run);
    if (!signal.aborted) location.hash = threadUrl(run.thread_id);
    await refreshThreads();
  }

  /** @param {Run} run */
  function showNewRun(run) {
    conversation.addRun(run);
    scroller.toEnd();
    drawSoon();
  }

  /** @param {Turn | undefined} turn */
  async function cancel(turn) {
    if (!turn) return;
    conversation.markCancelled(await send("POST", `runs/${turn.runId}/cancel`));
    drawSoon();
  }

  follow({ path: `threads/${id}/events`, threadId: id, after: thread.resume_cursor, signal }, (event) => {
    conversation.apply(event);
    drawSoon();
    const news = announcement(event);
    if (!news) return;
    announcer.textContent = news;
    refreshSoon();
  });
  poll(bar.refresh, signal);
  showWhoAnswers();
  draw();

  const jumps = h(
    "div",
    { class: "jumps" },
    iconButton("start", "Jump to the start", toStart),
    iconButton("end", "Jump to the end", scroller.toEnd),
  );
  const dock = h("div", { class: "column dock" }, jumps, composer.element);
  return {
    element: h(
      "div",
      { class: isMine(thread) ? "screen" : "screen guest" },
      bar.element,
      bar.notice,
      scroller.element,
      dock,
      announcer,
    ),
    focus: composer.focus,
  };
}

/** For screen readers. @param {RunEvent} event */
function announcement(event) {
  switch (event.kind) {
    case "execution_start":
      return "The run started.";
    case "execution_paused":
    case "subagent_paused":
      return event.pending_actions.length > 0 ? "The run waits for your answer." : "The run goes on.";
    case "execution_complete":
      return `The run ended: ${event.status}.`;
  }
}
