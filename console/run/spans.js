// Folds a run's events into the stretches of time that its timeline draws.

import { sentence } from "../core/errors.js";
import { count, excerpt } from "../core/format.js";
import { describe } from "./pause-outcome.js";
import { loadedSkill } from "./skills.js";
import { checkName, concernsReader, describeVerdict } from "./verdicts.js";

/** @import { PendingAction, RunEvent, Status, Usage, Verdict } from "../types.js" */

/**
 * @typedef {object} Span
 * @property {string} key
 * @property {"queue" | "model" | "tool" | "retry" | "pause" | "prune" | "hook"} type A hook's verdict is a moment.
 * @property {string} label
 * @property {number} start Milliseconds since the run's first event.
 * @property {number} [end] Not set while it lasts.
 * @property {number} [firstToken]
 * @property {boolean} [failed]
 * @property {string} [note]
 * @property {string} [summary] What a prune has left in place of the messages.
 * @property {number} [times] How often a hook gave this verdict in a row.
 * @property {Usage} [usage]
 * @property {string} [childRunId]
 * @property {number} [request] A model call's number in its run, from 1.
 */

export class Trace {
  /** @type {Span[]} */
  spans = [];
  /** What the run remarked on, outside any span. @type {{ key: string, tone: string, text: string }[]} */
  remarks = [];
  /** @type {Status} */
  status = "queued";
  /** The time of the first event, since the epoch. */
  origin = NaN;
  /** The time of the latest event, since the first. */
  elapsed = 0;
  /** By type; a tool's by its call. @type {Map<string, Span>} */
  #open = new Map();
  /** What each call of `load_skill` asks for. @type {Map<string, string | undefined>} */
  #skills = new Map();
  /** @type {PendingAction[]} */
  #pending = [];
  #seq = 0;
  #requests = 0;

  /** @param {RunEvent} event */
  apply(event) {
    const time = Date.parse(event.time);
    this.origin ||= time;
    // A run that moves between nodes is stamped by more than one clock.
    this.elapsed = Math.max(this.elapsed, time - this.origin);
    this.#seq = event.seq;

    switch (event.kind) {
      case "execution_queued":
        this.#begin("queue", "Queued");
        break;
      case "execution_start":
        this.status = "running";
        this.#end("queue");
        break;
      case "prune_start":
        this.#end("retry");
        this.#begin("prune", "Prune");
        break;
      case "prune_end":
        this.#end("prune", {
          note: `${count(event.before)} → ${count(event.after)} tokens, ${event.parked.length} parked`,
          summary: event.summary,
        });
        break;
      case "hook_result":
        if (concernsReader(event)) this.#mark(event);
        break;
      case "llm_request":
        this.#end("retry");
        this.#requests++;
        // A remote agent builds its own requests.
        this.#begin("model", event.model).request = event.model === "remote" ? undefined : this.#requests;
        break;
      case "llm_stream_chunk":
      case "llm_thinking_chunk":
      case "tool_call_delta": {
        const call = this.#open.get("model");
        if (call) call.firstToken ??= this.elapsed;
        break;
      }
      case "usage": {
        const span = this.#open.get(event.purpose === "agent" ? "model" : "prune");
        // A pass of the pruner may make several calls.
        if (span) span.usage = span.usage ? sum(span.usage, event) : event;
        break;
      }
      case "llm_response":
        this.#end("model");
        break;
      case "llm_retry":
        this.#end("model", { failed: true });
        this.#begin("retry", "Retry").note = excerpt(event.reason);
        break;
      case "tool_selected":
        this.#skills.set(event.tool_call_id, loadedSkill(event.tool_name, event.arguments));
        break;
      case "tool_executing": {
        const skill = this.#skills.get(event.tool_call_id);
        const span = this.#begin("tool", skill ? "Skill" : event.tool_name, `call ${event.tool_call_id}`);
        Object.assign(span, { childRunId: event.child_run_id, note: skill });
        break;
      }
      case "tool_deferred":
        Object.assign(this.#open.get(`call ${event.tool_call_id}`) ?? {}, { note: "in the background" });
        break;
      case "tool_suspended":
        this.#end(`call ${event.tool_call_id}`, { note: "needs the user" });
        break;
      case "tool_result":
        this.#end(`call ${event.tool_call_id}`);
        break;
      case "tool_error": {
        // A call that was denied, or had bad arguments, never began.
        const slot = `call ${event.tool_call_id}`;
        if (!this.#open.has(slot)) this.#begin("tool", event.tool_name, slot);
        this.#end(slot, { failed: event.code !== "denied", note: excerpt(event.error) });
        break;
      }
      case "execution_paused":
        this.status = "paused";
        this.#pending = event.pending_actions;
        this.#begin("pause", "Paused").note = awaited(event.pending_actions);
        break;
      case "subagent_paused":
        this.#end("sub-agents");
        if (event.pending_actions.length > 0)
          this.#begin("pause", "Sub-agent paused", "sub-agents").note = awaited(event.pending_actions);
        break;
      case "execution_resumed":
        this.status = "running";
        this.#end(
          "pause",
          event.actions.some((action) => action.answered_by)
            ? { note: describe(event.actions, this.#pending) }
            : {},
        );
        if (event.reason === "recovery")
          this.#remark("paused", "The run was recovered after its server stopped.");
        if (event.reason === "handover")
          this.#remark("queued", "The run was handed over by a server that shut down.");
        break;
      case "info":
      case "warning":
        this.#remark(event.kind === "info" ? "queued" : "paused", sentence(event.message));
        break;
      case "execution_error":
        this.#end("model", { failed: true });
        this.#remark("failed", event.message);
        break;
      case "execution_complete":
        this.status = event.status;
        for (const slot of this.#open.keys()) this.#end(slot);
        break;
    }
  }

  /**
   * The sum of a figure over the calls that reported it, or null if none did.
   * @param {Exclude<keyof Usage, "estimated">} figure
   */
  total(figure) {
    const known = this.spans.flatMap((span) => span.usage?.[figure] ?? []);
    return known.length > 0 ? known.reduce((sum, value) => sum + value) : null;
  }

  /**
   * @param {Span["type"]} type
   * @param {string} label
   * @param {string} [slot]
   */
  #begin(type, label, slot = type) {
    // A tool that is called again after a crash never ended its first try.
    this.#end(slot, { failed: true });
    /** @type {Span} */
    const span = { key: String(this.#seq), type, label, start: this.elapsed };
    this.spans.push(span);
    this.#open.set(slot, span);
    return span;
  }

  /**
   * @param {string} slot
   * @param {Partial<Span>} [outcome]
   */
  #end(slot, outcome) {
    Object.assign(this.#open.get(slot) ?? {}, { end: this.elapsed }, outcome);
    this.#open.delete(slot);
  }

  /** A hook may check each sentence of an answer, so its repeats share a row. @param {Verdict} verdict */
  #mark(verdict) {
    const [label, note] = [checkName(verdict), describeVerdict(verdict)];
    const since = this.spans.findLastIndex((span) => span.type !== "hook") + 1;
    const same = this.spans.slice(since).find((span) => span.label === label && span.note === note);
    if (same) same.times = (same.times ?? 1) + 1;
    else {
      this.#begin("hook", label);
      this.#end("hook", { note, failed: verdict.action === "block" || Boolean(verdict.error) });
    }
  }

  /**
   * @param {Status} tone
   * @param {string} text
   */
  #remark(tone, text) {
    this.remarks.push({ key: String(this.#seq), tone, text });
  }
}

/** @param {PendingAction[]} actions */
function awaited(actions) {
  return `for ${actions.map((action) => action.tool_name).join(", ")}`;
}

/**
 * @param {Usage} a
 * @param {Usage} b
 * @returns {Usage}
 */
function sum(a, b) {
  /** @param {Exclude<keyof Usage, "estimated">} figure */
  const both = (figure) => (a[figure] === null ? b[figure] : a[figure] + (b[figure] ?? 0));
  return {
    prompt_tokens: both("prompt_tokens"),
    completion_tokens: both("completion_tokens"),
    total_tokens: both("total_tokens"),
    cost_usd: both("cost_usd"),
    estimated: a.estimated || b.estimated,
  };
}
