// A chat on an agent's page, to try it. Unlike the main chat, it can start a draft and send a context.

import { fill, h, keyedList, oncePerFrame, setText } from "../shared/dom.js";
import { Conversation } from "../chat/conversation.js";
import { scrollerView } from "../chat/scroller.js";
import { turnView } from "../chat/turn.js";
import { composerView } from "../composer/composer.js";
import { persist } from "../core/alerts.js";
import { get, parseObject, send } from "../core/api.js";
import { create } from "../core/creation.js";
import { openDraft } from "../core/drafts.js";
import { ApiError, hasCode } from "../core/errors.js";
import { hasEnded } from "../core/format.js";
import { me } from "../core/session.js";
import { follow } from "../core/stream.js";
import { button, field } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { refreshThreads } from "../ui/sidebar.js";

/** @import { Submission } from "../composer/composer.js" */
/** @import { Agent, Run } from "../types.js" */

/**
 * @param {Agent} first
 * @param {AbortSignal} signal
 */
export async function agentChat(first, signal) {
  const { name } = first;
  let agent = first;
  /** Kept, so that the chat is still there after a look at a timeline. @type {ReturnType<typeof openDraft<string>>} */
  const keptThread = openDraft(`thread to try ${name}`);
  /** @type {ReturnType<typeof followThread> | undefined} */
  let thread;

  const title = h("h2", { class: "truncate" });
  const context = contextBox(name);
  const composer = composerView({ threadId: `to try ${name}`, agent: name }, { submit: start, stop });
  const hint = h("p", { class: "muted hint" });
  const column = h("div", { class: "column" });
  const scroller = scrollerView(column);
  const restart = button([icon("plus"), "New chat"], () => (open(null), composer.focus()), "quiet");

  /** @param {string | null} id */
  function open(id) {
    thread?.close();
    thread = id ? followThread(id, composer.setBusy, signal) : undefined;
    keptThread.save(id);
    composer.setBusy(false);
    restart.hidden = !thread;
    fill(column, thread?.element);
  }

  /** @param {Submission} submission */
  async function start({ input }) {
    const agent_version = agent.draft ? agent.version : undefined;
    const body = { agent: name, agent_version, input, context: context.read(), background: true };
    /** @type {Run} */
    const run = await create(thread ? `threads/${thread.id}/runs` : "runs", body).catch(context.explain);
    if (run.thread_id !== thread?.id) open(run.thread_id);
    thread?.add(run);
    scroller.toEnd();
    refreshThreads();
  }

  async function stop() {
    const runId = thread?.activeRunId();
    if (runId) await send("POST", `runs/${runId}/cancel`);
  }

  /** The next message goes to this version. @param {Agent} latest */
  function update(latest) {
    agent = latest;
    setText(title, agent.draft ? `Try draft ${agent.version}` : "Try it");
    setText(hint, `${agent.definition ? "It answers as last saved. " : ""}Its tools are really called.`);
    if (agent.definition?.instructions_template) context.element.open = true;
  }

  const { restored } = keptThread;
  open(restored && (await persist(() => exists(restored), signal)) ? restored : null);
  update(first);
  const element = h(
    "section",
    { class: "agent-chat", "aria-label": "Try the agent" },
    h("header", {}, title, restart),
    context.element,
    scroller.element,
    hint,
    composer.element,
  );
  return { element, update };
}

/** @param {string} threadId */
async function exists(threadId) {
  try {
    return Boolean(await get(`threads/${threadId}`));
  } catch (error) {
    if (hasCode(error, "not_found")) return false;
    throw error;
  }
}

/**
 * @param {string} id
 * @param {(isBusy: boolean) => void} setBusy
 * @param {AbortSignal} pageClosed
 */
function followThread(id, setBusy, pageClosed) {
  const closed = new AbortController();
  const signal = AbortSignal.any([pageClosed, closed.signal]);
  const conversation = new Conversation(0);
  const element = h("div");
  const showTurns = keyedList(element, () => turnView());
  const activeRunId = () => conversation.turns.find((turn) => !hasEnded(turn.status))?.runId;
  const draw = oncePerFrame(() => {
    if (signal.aborted) return;
    showTurns(conversation.turnsInContext);
    setBusy(activeRunId() !== undefined);
  });
  follow({ path: `threads/${id}/events`, threadId: id, signal }, (event) => {
    conversation.apply(event);
    draw();
  });
  return {
    id,
    element,
    activeRunId,
    close: () => closed.abort(),
    /** @param {Run} run */
    add(run) {
      conversation.addRun(run);
      draw();
    },
  };
}

/** Stands in for the backend that would send a run's context. @param {string} name The agent's. */
function contextBox(name) {
  /** @type {ReturnType<typeof openDraft<string>>} */
  const kept = openDraft(`context to try ${name}`);
  const box = h(
    "textarea",
    { class: "mono", spellcheck: "false", placeholder: '{"name": "Ann"}' },
    kept.restored,
  );
  box.oninput = () => kept.save(box.value || null);
  const element = h(
    "details",
    // The operator's tools trust a context, so the server takes none from a tenant.
    { class: "context", open: Boolean(kept.restored), hidden: Boolean(me.tenant) },
    h("summary", {}, icon("chevron"), "Context"),
    field("Context as JSON", box, "Goes with each message, to the agent's template and its tools"),
  );

  return {
    element,
    read: () => (box.value.trim() ? parseObject(box.value.trim(), "The context") : undefined),

    /** Points at the box if the template lacked a value. @param {unknown} error @returns {never} */
    explain(error) {
      const missing = error instanceof ApiError && /there is no value for (.*)/.exec(error.original)?.[1];
      if (!missing) throw error;
      const names = missing.replaceAll("context.", "");
      if (element.hidden)
        throw new Error(`This agent needs a value for ${names}, which your sign-in does not carry.`, {
          cause: error,
        });
      element.open = true;
      box.focus();
      throw new Error(`This agent needs more context. Give a value for ${names}, and send again.`, {
        cause: error,
      });
    },
  };
}
