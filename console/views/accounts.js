// The caller's accounts at other services, which tools use on their behalf.

import { h } from "../shared/dom.js";
import { remove, send } from "../core/api.js";
import { hasCode } from "../core/errors.js";
import { dateAndTime } from "../core/format.js";
import { poll } from "../core/poll.js";
import { button } from "../ui/controls.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";

/** @typedef {{ name: string, revoked: boolean, updated_at: string }} Account */

/** @param {AbortSignal} signal */
export async function accountsView(signal) {
  const list = pagedList({
    path: "credentials",
    key: (/** @type {Account} */ account) => account.name,
    view: rowOf((account) => accountRow(account, changed)),
    empty: () => "No accounts are connected. An agent asks you to sign in when it needs one.",
    acts: true,
    signal,
  });
  /** @type {() => Promise<void>} */
  const changed = () => list.refresh();
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView("Accounts", [], list.element);
}

/**
 * @param {Account} account
 * @param {() => Promise<void>} changed
 */
function accountRow({ name, revoked, updated_at }, changed) {
  const path = `credentials/${encodeURIComponent(name)}`;
  const disconnect = () =>
    confirm(`Disconnect ${name}? Agents can no longer act for you there.`) && remove(path).then(changed);
  const state = revoked ? "The service has ended this sign-in" : "Connected";
  return [
    h(
      "div",
      { class: "main" },
      h("strong", {}, name),
      h("p", { class: "muted" }, `${state} · ${dateAndTime(updated_at)}`),
    ),
    h(
      "div",
      { class: "buttons" },
      revoked && button("Sign in again", () => signInAgain(path)),
      button("Disconnect", disconnect),
    ),
  ];
}

/** @param {string} path */
async function signInAgain(path) {
  try {
    location.assign((await send("POST", `${path}/authorize`)).url);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    throw new Error("This account can only be renewed in the app that connected it.", { cause: error });
  }
}
