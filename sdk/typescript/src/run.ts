import type { Api } from "./api.js";
import { ApiError, unwrap } from "./errors.js";
import { callFunction, canAnswer, type Functions } from "./functions.js";
import type { Action, Event, PendingAction, Run } from "./schema.js";
import { readFrames } from "./sse.js";
import { jitter, sleep } from "./timers.js";

const RECONNECT_DELAY_SECS = 1;

export interface FollowOptions {
  /** Begin with the event after this `seq`. */
  after?: number;
  /** Client tools that are answered here, by name. */
  functions?: Functions;
  /** Stops the reading. The run goes on, unless you `cancel()` it. */
  signal?: AbortSignal;
}

/** A run's events, each once and in order, through lost connections. A new loop goes on from the last. */
export class RunStream implements AsyncIterable<Event> {
  readonly id: string;
  readonly threadId: string;
  /** The `seq` of the last event. */
  cursor: number;
  /** The latest model call's answer so far, without what a retry has withdrawn. */
  text = "";

  readonly #api: Api;
  readonly #timeoutSecs: number;
  readonly #functions: Functions;
  readonly #signal?: AbortSignal;
  #mayBePaused: boolean;
  #hasEnded = false;

  constructor(api: Api, timeoutSecs: number, run: Run, { after = 0, functions = {}, signal }: FollowOptions) {
    this.id = run.id;
    this.threadId = run.thread_id;
    this.cursor = after;
    this.#api = api;
    this.#timeoutSecs = timeoutSecs;
    this.#functions = functions;
    this.#signal = signal;
    this.#mayBePaused = run.pending_actions.length > 0;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Event, void> {
    while (!this.#hasEnded) {
      await this.#answerByFunctions();
      for await (const event of this.#readConnection()) {
        this.#signal?.throwIfAborted();
        this.#apply(event);
        yield event;
        await this.#answerByFunctions();
      }
      if (!this.#hasEnded) await sleep(jitter(RECONNECT_DELAY_SECS), this.#signal);
    }
  }

  /** Reads on until the run ends, or it or a sub-agent pauses for something that no function answers. */
  async wait(): Promise<Run> {
    for await (const event of this) {
      const pending = pendingAfter(event);
      if (pending.length === 0 || this.#canAnswer(pending)) continue;
      const run = await this.#get(this.#signal);
      // A pause that is replayed may have been answered long ago.
      if (isWaitingFor(run, pending)) return run;
    }
    return this.#get(this.#signal);
  }

  get(): Promise<Run> {
    return this.#get();
  }

  async cancel(): Promise<Run> {
    return unwrap(await this.#api.POST("/v1/runs/{id}/cancel", { params: this.#params }));
  }

  /** Answers the pause. The functions answer their calls that `actions` leaves out. */
  async answer(actions: Action[]): Promise<Run> {
    return this.#answer((await this.#get()).pending_actions, actions);
  }

  get #params() {
    return { path: { id: this.id } };
  }

  async #get(signal?: AbortSignal): Promise<Run> {
    return unwrap(await this.#api.GET("/v1/runs/{id}", { params: this.#params, signal }));
  }

  async #answer(pending: PendingAction[], given: Action[]): Promise<Run> {
    const actions = [...given];
    for (const action of pending) {
      if (given.some(({ tool_call_id }) => tool_call_id === action.tool_call_id)) continue;
      if (canAnswer(this.#functions, action)) actions.push(await callFunction(this.#functions, action));
    }
    return unwrap(await this.#api.POST("/v1/runs/{id}/actions", { params: this.#params, body: { actions } }));
  }

  async #answerByFunctions(): Promise<void> {
    if (!this.#mayBePaused) return;
    // The run says what is still open. An event may be a replay, and no function should run twice.
    const pending = (await this.#get(this.#signal)).pending_actions;
    try {
      if (this.#canAnswer(pending)) await this.#answer(pending, []);
    } catch (error) {
      // No matter if the pause is over: by a cancel, another reader, or a first copy of this answer.
      if (!(error instanceof ApiError) || isWaitingFor(await this.#get(this.#signal), pending)) throw error;
    }
    this.#mayBePaused = false;
  }

  #canAnswer(pending: PendingAction[]): boolean {
    return pending.length > 0 && pending.every((action) => canAnswer(this.#functions, action));
  }

  #apply(event: Event): void {
    this.cursor = event.seq;
    if (event.kind === "llm_stream_chunk") this.text += event.content_chunk;
    else if (event.kind === "llm_response") this.text = event.content;
    else if (event.kind === "llm_request" || event.kind === "llm_retry") this.text = "";
    else if (pendingAfter(event).length > 0) this.#mayBePaused = this.#canAnswer(pendingAfter(event));
    else if (event.kind === "execution_complete") this.#hasEnded = true;
  }

  async *#readConnection(): AsyncGenerator<Event, void> {
    const params = { ...this.#params, query: { after: String(this.cursor) } };
    const signal = this.#signal;
    const body = unwrap(await this.#api.GET("/v1/runs/{id}/events", { params, parseAs: "stream", signal }));
    // A 204, which says that no event is left.
    if (!body) this.#hasEnded = true;
    else for await (const data of readFrames(body, this.#timeoutSecs, signal)) yield JSON.parse(data);
  }
}

/** What the run waits for, if the event announces its pause or a sub-agent's. */
function pendingAfter(event: Event): PendingAction[] {
  return event.kind === "execution_paused" || event.kind === "subagent_paused" ? event.pending_actions : [];
}

function isWaitingFor(run: Run, pending: PendingAction[]): boolean {
  const ids = (actions: PendingAction[]) => actions.map((action) => action.tool_call_id).join();
  return ids(run.pending_actions) === ids(pending);
}
