// Follows a stream with EventSource, and takes over where EventSource would give up.

import { CONNECTION_LOST, pause, persist, setWaiting } from "./alerts.js";
import { parse, request, send, withQuery } from "./api.js";
import { now } from "./clock.js";
import { key, me } from "./session.js";

/** @import { RunEvent } from "../types.js" */

/**
 * Delivers each event once and in order, until `signal` aborts. Rejects if the server refuses the stream.
 * @param {{ path: string, threadId: string, after?: string, signal: AbortSignal }} stream
 * @param {(event: RunEvent, json: string) => void} onEvent
 */
export async function follow({ path, threadId, after = "", signal }, onEvent) {
  while (!signal.aborted) {
    // A browser allows six connections to a host, over all its tabs, so a hidden tab gives its own back.
    if (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      continue;
    }
    const body = { provider_errors: !me.end_user && !me.tenant };
    const grant = key ? await persist(() => send("POST", `threads/${threadId}/tickets`, body), signal) : null;
    if (document.hidden) continue;
    // A stream ends with its ticket, so the next one takes over before that.
    const renewal = grant ? [AbortSignal.timeout(renewalDelay(grant.expires_at))] : [];
    const url = `v1/${withQuery(path, { after, ticket: grant?.ticket })}`;
    const refused = await listen(url, AbortSignal.any([signal, ...renewal]), (frame) => {
      after = frame.lastEventId;
      onEvent(parse(frame.data), frame.data);
    });
    if (refused) {
      // EventSource hides the status. The same request by fetch throws the reason, or asks for a key.
      const response = await persist(() => request(withQuery(path, { after })), signal);
      await response.body?.cancel();
      await pause();
    }
  }
}

/** In milliseconds: most of the time that is left. @param {string} expiresAt */
function renewalDelay(expiresAt) {
  return Math.max(Math.floor((Date.parse(expiresAt) - now()) * 0.9), 1000);
}

/**
 * A run's events of some kinds, from its start. They end with the run, and are not resumed if the connection breaks.
 * @param {string} runId
 * @param {RunEvent["kind"][]} kinds
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<RunEvent>}
 */
export async function* runEvents(runId, kinds, signal) {
  const { body } = await request(withQuery(`runs/${runId}/events`, { kinds: kinds.join() }), { signal });
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data: ")) yield parse(line.slice(6));
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * Resolves to true when EventSource gives up, and to false when the tab is hidden or `signal` aborts.
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {(frame: MessageEvent<string>) => void} onFrame
 * @returns {Promise<boolean>}
 */
function listen(url, signal, onFrame) {
  return new Promise((resolve) => {
    const source = new EventSource(url);
    const listeners = new AbortController();
    /** @param {boolean} refused */
    const end = (refused) => {
      source.close();
      listeners.abort();
      setWaiting(source, null);
      resolve(refused);
    };
    source.onmessage = onFrame;
    source.onopen = () => setWaiting(source, null);
    source.onerror = () =>
      source.readyState === EventSource.CLOSED ? end(true) : setWaiting(source, CONNECTION_LOST);
    signal.addEventListener("abort", () => end(false), { signal: listeners.signal });
    document.addEventListener("visibilitychange", () => end(false), { signal: listeners.signal });
  });
}
