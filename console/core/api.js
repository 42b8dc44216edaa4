// Requests to the API.

import { refusal, unreachable } from "./errors.js";
import { actingTenant, askForKey, key } from "./session.js";

/** @typedef {Record<string, string | null | undefined>} Query */
/**
 * @template T
 * @typedef {{ value: T, etag: string | null }} Versioned
 */

/**
 * Resolves to a successful response. On a 401 it asks for a key and tries again.
 * @param {string} path Relative to `/v1/`, so that the console also works under a proxy's prefix.
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export async function request(path, init = {}) {
  const sentKey = key;
  const headers = new Headers(init.headers);
  if (sentKey) headers.set("Authorization", `Bearer ${sentKey}`);
  if (actingTenant) headers.set("Runwire-Tenant", encodeURIComponent(actingTenant));
  // After Back, a browser would answer from its cache, whoever is signed in by then.
  const response = await fetch(`v1/${path}`, { ...init, headers, cache: "no-store" }).catch(unreachable);
  if (response.ok) return response;
  const error = await refusal(response);
  if (response.status !== 401) throw error;
  if (sentKey === key) await askForKey(error);
  return request(path, init);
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

/**
 * Reads a JSON object that a person has typed.
 * @param {string} text
 * @param {string} name What the error calls it.
 */
export function parseObject(text, name) {
  try {
    if (text.trimStart().startsWith("{")) return parse(text);
  } catch {
    // The parser's words differ by browser, and name no fix.
  }
  throw new Error(`${name} must be a JSON object, such as {"name": "value"}. Check the quotes and commas.`);
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<any>}
 */
export async function get(path, query = {}) {
  return (await getVersioned(withQuery(path, query))).value;
}

/**
 * The items of all of a list's pages.
 * @template T
 * @param {string} path
 * @param {Query} query
 * @param {(item: T) => boolean} [keep] Asked page by page, so that the other items are not held.
 * @returns {Promise<T[]>}
 */
export async function getAll(path, query, keep = () => true) {
  const items = [];
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {import("../types.js").Page<T>} */
    const page = await get(path, { ...query, cursor });
    items.push(...page.data.filter(keep));
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

/** @param {string} path */
export async function getVersioned(path) {
  return versioned(await request(path));
}

/**
 * @param {"POST" | "PUT" | "PATCH"} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function send(method, path, body = {}, headers = {}) {
  return (await sendVersioned(method, path, body, headers)).value;
}

/**
 * @param {"POST" | "PUT" | "PATCH"} method
 * @param {string} path
 * @param {object} body
 * @param {Record<string, string>} headers
 */
export async function sendVersioned(method, path, body, headers) {
  const response = await request(path, {
    method,
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
  });
  return versioned(response);
}

/** @param {Response} response @returns {Promise<Versioned<any>>} */
async function versioned(response) {
  return { value: parse(await response.text().catch(unreachable)), etag: response.headers.get("ETag") };
}

/**
 * The header that makes a change fail if someone else has made one first.
 * @param {string | null} etag
 * @returns {Record<string, string>}
 */
export function ifMatch(etag) {
  // A proxy that compresses an answer marks its tag as weak, and a weak tag never matches.
  return etag ? { "If-Match": etag.replace(/^W\//, "") } : {};
}

/**
 * @param {string} path
 * @param {Record<string, string>} [headers]
 */
export function remove(path, headers) {
  return request(path, { method: "DELETE", headers });
}

/**
 * @param {string} path
 * @param {Query} query Parameters without a value are left out.
 */
export function withQuery(path, query) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value) parameters.set(name, value);
  return parameters.size ? `${path}?${parameters}` : path;
}
