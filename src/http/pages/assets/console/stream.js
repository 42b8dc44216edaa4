// Follows a stream with EventSource, and takes over where EventSource would give up.

import { pause, persist, setConnected } from "./alerts.js";
import { parse, request, send, withQuery } from "./api.js";
import { storedKey } from "./key.js";

/** @import { RunEvent } from "./types.js" */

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
    const ticket =
      storedKey() && (await persist(() => send("POST", `threads/${threadId}/tickets`), signal)).ticket;
    const refused = await listen(`v1/${withQuery(path, { after, ticket })}`, signal, (frame) => {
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
      setConnected(source, true);
      resolve(refused);
    };
    source.onmessage = onFrame;
    source.onopen = () => setConnected(source, true);
    source.onerror = () =>
      source.readyState === EventSource.CLOSED ? end(true) : setConnected(source, false);
    signal.addEventListener("abort", () => end(false), { signal: listeners.signal });
    document.addEventListener("visibilitychange", () => end(false), { signal: listeners.signal });
  });
}
