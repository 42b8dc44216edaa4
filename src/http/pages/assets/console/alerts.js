// The banners for an error and for a lost connection.

import { fill, h } from "../shared/dom.js";
import { ApiError } from "./api.js";
import { iconButton } from "./icons.js";

const RETRY_MS = 1000;

const lost = h("div", { role: "status" });
const failure = h("div", { role: "alert" });
export const alerts = h("div", { class: "alerts" }, lost, failure);

/** Whatever is waiting for the server to come back. @type {Set<object>} */
const waiting = new Set();

/**
 * @param {object} who
 * @param {boolean} connected
 */
export function setConnected(who, connected) {
  if (connected) waiting.delete(who);
  else waiting.add(who);
  if (waiting.size === 0) fill(lost);
  else if (!lost.firstChild)
    fill(lost, h("p", { class: "callout paused" }, "Connection lost. Reconnecting…"));
}

/** @param {unknown} error */
export function showError(error) {
  const message = error instanceof Error ? error.message : String(error);
  const dismiss = iconButton("close", "Dismiss", clearError);
  fill(failure, h("p", { class: "callout failed" }, h("span", {}, message), dismiss));
}

export function clearError() {
  fill(failure);
}

/**
 * Repeats `read` while the server is away, and says so meanwhile.
 * @template T
 * @param {() => Promise<T>} read
 * @param {AbortSignal} [signal] Once aborted, the result is an `AbortError`.
 * @returns {Promise<T>}
 */
export async function persist(read, signal) {
  try {
    for (;;) {
      try {
        return await read().finally(() => signal?.throwIfAborted());
      } catch (error) {
        if (!(error instanceof ApiError && error.transient)) throw error;
        setConnected(read, false);
        await pause();
      }
    }
  } finally {
    setConnected(read, true);
  }
}

/** The wait between two tries. */
export function pause() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
