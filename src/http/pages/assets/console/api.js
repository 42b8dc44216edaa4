// Requests to the public API.

import { askForKey, storedKey } from "./key.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may work later. */
  get transient() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * Resolves to a successful response. On a 401 it asks for a key and tries again.
 * @param {string} path Under `/v1/`. Relative, so that the console also works under a proxy's prefix.
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export async function request(path, init = {}) {
  const key = storedKey();
  const headers = new Headers(init.headers);
  if (key) headers.set("Authorization", `Bearer ${key}`);
  const response = await fetch(`v1/${path}`, { ...init, headers }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) {
    if (key === storedKey()) await askForKey();
    return request(path, init);
  }
  // A proxy in front of the server has error pages of its own.
  const body = await response.json().catch(() => null);
  throw new ApiError(response.status, body?.error?.message ?? `The server answered ${response.status}.`);
}

/**
 * Keeps the digits of an integer that a double would round, such as an id in a call that awaits approval.
 * @param {string} text
 */
export function parse(text) {
  return JSON.parse(text, (_, value, /** @type {{ source: string } | undefined} */ context = undefined) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && context ? JSON.rawJSON(context.source) : value,
  );
}

/** @returns {never} */
function unreachable() {
  throw new ApiError(0, "The server cannot be reached.");
}

/**
 * @param {string} path
 * @param {Record<string, string | null>} [query]
 * @returns {Promise<any>}
 */
export async function get(path, query = {}) {
  const response = await request(withQuery(path, query));
  return parse(await response.text().catch(unreachable));
}

/**
 * @param {"POST" | "PATCH"} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function send(method, path, body = {}, headers = {}) {
  const response = await request(path, {
    method,
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  });
  return parse(await response.text().catch(unreachable));
}

/**
 * @param {string} path
 * @param {Record<string, string | null>} query Parameters without a value are left out.
 */
export function withQuery(path, query) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value) parameters.set(name, value);
  return parameters.size ? `${path}?${parameters}` : path;
}
