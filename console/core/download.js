// Shows or saves the bytes that a route of the API returns. An element cannot fetch them, since that takes the key.

import { h } from "../shared/dom.js";
import { request } from "./api.js";
import { sleep } from "./clock.js";
import { unreachable } from "./errors.js";

/** Long enough for a browser to have begun a download, or to have read a picture. */
const URL_LIFE_MS = 60_000;

/** @param {string} path */
export async function readBytes(path) {
  return (await request(path)).blob().catch(unreachable);
}

/** An address for `bytes`, with a type that a browser never runs. @param {Blob} bytes */
export function inertUrl(bytes) {
  const url = URL.createObjectURL(bytes.slice(0, bytes.size, "application/octet-stream"));
  sleep(URL_LIFE_MS).then(() => URL.revokeObjectURL(url));
  return url;
}

/**
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  h("a", { href: inertUrl(await readBytes(path)), download: name }).click();
}
