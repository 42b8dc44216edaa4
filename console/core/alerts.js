// The banners for an error and for a lost connection.

import { fill, h } from "../shared/dom.js";
import { iconButton } from "../ui/controls.js";
import { sleep } from "./clock.js";
import { ApiError, messageOf } from "./errors.js";

const RETRY_MS = 1000;
export const CONNECTION_LOST = "Connection lost. Reconnecting…";

const lost = h("div", { role: "status" });
const failure = h("div", { role: "alert" });
export const alerts = h("div", { class: "alerts" }, lost, failure);

/** Whatever is waiting for the server to come back, and why. @type {Map<object, string>} */
const waiting = new Map();

/**
 * @param {object} who
 * @param {string | null} reason Null once it no longer waits.
 */
export function setWaiting(who, reason) {
  if (reason) waiting.set(who, reason);
  else waiting.delete(who);
  const [first = ""] = waiting.values();
  if (lost.textContent !== first) fill(lost, first && h("p", { class: "callout paused" }, first));
}

/** @param {unknown} error */
export function showError(error) {
  const dismiss = iconButton("close", "Dismiss", clearError);
  fill(failure, h("p", { class: "callout failed" }, h("span", {}, messageOf(error)), dismiss));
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
        setWaiting(read, error.status === 503 ? error.message : CONNECTION_LOST);
        await pause();
      }
    }
  } finally {
    setWaiting(read, null);
  }
}

/** The wait between two tries. */
export function pause() {
  return sleep(RETRY_MS);
}
