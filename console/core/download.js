// Saves what a route of the API returns. A link cannot fetch it, since that takes the key.

import { h } from "../shared/dom.js";
import { request } from "./api.js";
import { sleep } from "./clock.js";
import { unreachable } from "./errors.js";

/**
 * The bytes get a type that a browser never runs.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const bytes = await (await request(path)).blob().catch(unreachable);
  const url = URL.createObjectURL(bytes.slice(0, bytes.size, "application/octet-stream"));
  sleep(60_000).then(() => URL.revokeObjectURL(url));
  h("a", { href: url, download: name }).click();
}
