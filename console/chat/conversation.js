// A thread's state: stored history for the turns that had ended when it was opened, and one reducer over the
// events of the rest. Both give a finished turn the same shape, so a reload changes nothing on screen.

/** @import { Action, Message, Part, PendingAction, Prune, Run, RunError, RunEvent, Status, Verdict } from "../types.js" */

/**
 * A message, or the answer that is being written. The latter has no `id`, and keeps its `key` once stored.
 * @typedef {{ key: string, role: Message["role"], parts: Part[] } & Partial<Message>} Entry
 */

/**
 * @typedef {object} Activity
 * @property {string} [progress]
 * @property {string} [printed] A command's output so far. Other tools have none.
 * @property {string} [childRunId]
 * @property {Action} [answer] To the call's latest pause.
 * @property {object} [editedArguments]
 * @property {boolean} [isBlocked] By a hook.
 */

/**
 * @typedef {object} Turn
 * @property {number} number 0 for imported and forked history.
 * @property {number} version Rises with each change, so that views skip the turns that had none.
 * @property {Entry[]} entries
 * @property {Status} status
 * @property {Map<string, Activity>} activities Of the tools that have begun, by call id.
 * @property {PendingAction[]} pending Its own, or its sub-agents'.
 * @property {Set<string>} warnings
 * @property {Verdict[]} verdicts
 * @property {(Prune & { key: string, step: number })[]} prunes Each came before the answer of its step.
 * @property {number} step The number of the model's latest answer, from 0.
 * @property {string} [runId]
 * @property {boolean} [isSubagent]
 * @property {string | null} [agent]
 * @property {Run["input"]} [input] Shown until it joins the thread as a message.
 * @property {string} [notice] What the run is doing, when that is not writing.
 * @property {RunError | null} [error]
 * @property {string | null} [stopReason]
 * @property {number | null} [tokens]
 * @property {number | null} [cost]
 */

/**
 * `isOvercome` says that a later run has completed.
 * @typedef {{ key: string, turn: Turn, isLast: boolean, isOvercome: boolean }} TurnInContext
 */

/** The events that say what stored messages do not. A turn of the history needs only these. @type {RunEvent["kind"][]} */
export const DETAIL_KINDS = [
  "warning",
  "iteration_start",
  "prune_end",
  "hook_result",
  "tool_executing",
  "execution_resumed",
];

export class Conversation {
  /** @type {Map<number, Turn>} */
  #turns = new Map();

  /** @param {number} firstLiveTurn This turn and all later ones come from the stream. */
  constructor(firstLiveTurn) {
    this.firstLiveTurn = firstLiveTurn;
  }

  get turns() {
    return [...this.#turns.values()].sort((a, b) => a.number - b.number);
  }

  /** @returns {TurnInContext[]} */
  get turnsInContext() {
    const { turns } = this;
    const lastGood = turns.findLastIndex((turn) => turn.agent && turn.status === "completed");
    return turns.map((turn, index) => ({
      key: String(turn.number),
      turn,
      isLast: index === turns.length - 1,
      isOvercome: index < lastGood,
    }));
  }

  /** @param {Message[]} messages Newest first, and older than all that came before. */
  addHistory(messages) {
    for (const message of messages) {
      if (message.turn < this.firstLiveTurn)
        this.#change(message.turn).entries.unshift({ ...message, key: message.id });
    }
  }

  /** @param {Run} run */
  addRun(run) {
    const turn = this.#change(run.turn);
    turn.isSubagent = run.parent_run_id !== null;
    if (turn.runId) return;
    Object.assign(turn, { runId: run.id, agent: run.agent });
    if (run.turn >= this.firstLiveTurn) {
      // The stream tells the rest, but only after the earlier turns have ended.
      turn.status = run.status === "queued" || run.status === "cancelled" ? run.status : "running";
      turn.input = run.input;
    } else {
      turn.status = run.status;
      turn.error = run.error;
      Object.assign(turn, {
        stopReason: run.stop_reason,
        tokens: run.usage.total_tokens,
        cost: run.cost_usd,
      });
      if (run.started_at === null) turn.input = run.input;
    }
  }

  /** Marks a queued run, whose own events are still behind another run's. @param {Run} run */
  markCancelled(run) {
    const turn = this.#change(run.turn);
    if (turn.status === "queued") turn.status = run.status;
  }

  /** @param {RunEvent} event */
  apply(event) {
    const turn = this.#change(event.turn);
    turn.runId = event.run_id;
    if (event.turn >= this.firstLiveTurn) reduce(turn, event);
    addDetail(turn, event);
  }

  /** @param {number} number */
  #change(number) {
    /** @type {Turn} */
    const turn = this.#turns.get(number) ?? {
      number,
      version: 0,
      entries: [],
      status: "completed",
      activities: new Map(),
      warnings: new Set(),
      verdicts: [],
      prunes: [],
      step: 0,
      pending: [],
    };
    this.#turns.set(number, turn);
    turn.version++;
    return turn;
  }
}

/**
 * @param {Turn} turn
 * @param {RunEvent} event
 */
function reduce(turn, event) {
  switch (event.kind) {
    case "execution_queued":
      turn.status = "queued";
      break;
    case "execution_start":
      Object.assign(turn, { status: "running", agent: event.agent, input: null });
      break;
    case "message_created": {
      const draft = event.message.role === "assistant" ? takeDraft(turn) : undefined;
      turn.entries.push({ ...event.message, key: draft?.key ?? event.message.id });
      break;
    }
    case "llm_request":
      takeDraft(turn);
      turn.entries.push({ key: `draft-${event.seq}`, role: "assistant", parts: [] });
      turn.notice = undefined;
      break;
    case "llm_stream_chunk":
      appendText(turn, "text", event.content_chunk);
      break;
    case "llm_thinking_chunk":
      appendText(turn, "reasoning", event.thinking_chunk);
      break;
    case "tool_call_delta":
      appendArguments(turn, event);
      break;
    case "llm_retry":
      takeDraft(turn);
      turn.notice = "The model did not answer. Trying again";
      break;
    case "prune_start":
      turn.notice = "Making room in the context";
      break;
    case "tool_progress": {
      const printed = turn.activities.get(event.tool_call_id)?.printed;
      if (printed !== undefined) {
        noteActivity(turn, event.tool_call_id, { printed: printed + (event.message ?? "") });
        break;
      }
      const progress = event.message ?? `${event.progress}${event.total ? ` of ${event.total}` : ""}`;
      noteActivity(turn, event.tool_call_id, { progress });
      break;
    }
    case "tool_deferred":
      noteActivity(turn, event.tool_call_id, { progress: "Working in the background" });
      break;
    case "tool_suspended":
      noteActivity(turn, event.tool_call_id, { progress: "Needs your input" });
      break;
    case "subagent_paused":
      turn.pending = event.pending_actions;
      break;
    case "execution_paused":
      Object.assign(turn, { status: "paused", pending: event.pending_actions });
      break;
    case "execution_resumed":
      // A sub-agent's pause outlasts its parent's move to another node.
      Object.assign(turn, { status: "running", pending: turn.pending.filter((action) => action.run_id) });
      break;
    case "execution_error":
      turn.error = event;
      break;
    case "execution_complete":
      takeDraft(turn);
      Object.assign(turn, { status: event.status, pending: [], notice: undefined });
      Object.assign(turn, {
        stopReason: event.stop_reason,
        tokens: event.total_tokens,
        cost: event.cost_usd,
      });
      break;
  }
}

/**
 * @param {Turn} turn
 * @param {RunEvent} event
 */
function addDetail(turn, event) {
  switch (event.kind) {
    case "warning":
      turn.warnings.add(event.message);
      break;
    case "iteration_start":
      turn.step = event.iteration_number;
      break;
    case "prune_end":
      if (event.parked.length > 0) turn.prunes.push({ ...event, key: `prune-${event.seq}`, step: turn.step });
      break;
    case "hook_result":
      turn.verdicts.push(event);
      if (event.action === "block" && event.tool_call_id)
        noteActivity(turn, event.tool_call_id, { isBlocked: true });
      break;
    case "tool_executing":
      noteActivity(turn, event.tool_call_id, {
        childRunId: event.child_run_id,
        printed: event.tool_name === "bash" ? "" : undefined,
      });
      break;
    case "execution_resumed":
      for (const answer of event.actions) {
        noteActivity(turn, answer.tool_call_id, { answer });
        if (answer.arguments) noteActivity(turn, answer.tool_call_id, { editedArguments: answer.arguments });
      }
      break;
  }
}

/**
 * @param {Turn} turn
 * @param {string} callId
 * @param {Activity} news
 */
function noteActivity({ activities }, callId, news) {
  activities.set(callId, { ...activities.get(callId), ...news });
}

/** Removes the answer that is being written, if there is one. @param {Turn} turn */
function takeDraft({ entries }) {
  return entries.at(-1)?.id ? undefined : entries.pop();
}

/**
 * @param {Turn} turn
 * @param {"text" | "reasoning"} type
 * @param {string} text
 */
function appendText(turn, type, text) {
  const parts = turn.entries.at(-1)?.parts ?? [];
  const last = parts.at(-1);
  if (last?.type === type) last.text += text;
  else parts.push({ type, text });
}

/**
 * @param {Turn} turn
 * @param {Extract<RunEvent, { kind: "tool_call_delta" }>} delta
 */
function appendArguments(turn, { tool_call_id: id, tool_name: name, arguments_fragment: fragment }) {
  const parts = turn.entries.at(-1)?.parts ?? [];
  const call = parts.filter((part) => part.type === "tool_call").find((part) => part.id === id);
  if (call) Object.assign(call, { name, raw_arguments: call.raw_arguments + fragment });
  else parts.push({ type: "tool_call", id, name, arguments: {}, raw_arguments: fragment });
}
