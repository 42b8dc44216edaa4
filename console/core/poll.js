// Keeps what has no stream up to date.

const POLL_MS = 5000;

/**
 * Calls `refresh` now and then while the tab is visible, and as soon as it is shown again. A failure is not
 * shown: the reader asked for nothing, and the next call may work.
 * @param {() => Promise<unknown>} refresh
 * @param {AbortSignal} [signal]
 */
export function poll(refresh, signal, interval = POLL_MS) {
  let busy = false;
  async function tick() {
    if (busy || document.hidden) return;
    busy = true;
    await refresh().catch(() => {});
    busy = false;
  }
  if (signal?.aborted) return;
  const timer = setInterval(tick, interval);
  signal?.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", tick, { signal });
}
