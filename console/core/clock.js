// The server's time, since the browser's may be wrong.

/** The server's time when `performance.now()` was 0. */
let origin = performance.timeOrigin;

/** @param {string} serverTime */
export function setClock(serverTime) {
  origin = Date.parse(serverTime) - performance.now();
}

/** In milliseconds since the epoch. */
export function now() {
  return origin + performance.now();
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
