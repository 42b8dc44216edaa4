// The keys that admins make for backends.

import { h } from "../shared/dom.js";
import { remove, send } from "../core/api.js";
import { now } from "../core/clock.js";
import { mayHaveWorked, messageOf } from "../core/errors.js";
import { dateAndTime, facts } from "../core/format.js";
import { poll } from "../core/poll.js";
import { actingTenant, me, seesAllTenants } from "../core/session.js";
import { button, checkField, copyButton, field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { namesBox, namesIn } from "./names.js";

/** @import { CreatedKey, Key } from "./types.js" */

/** @param {AbortSignal} signal */
export async function keysView(signal) {
  if (!me.admin) throw new Error("Only an admin can manage keys.");
  const list = pagedList({
    path: "keys",
    key: (/** @type {Key} */ key) => key.id,
    view: rowOf((key) => keyRow(key, changed), expiry),
    empty: () => "No keys have been made here yet. A key lets a backend call the API.",
    acts: true,
    signal,
  });
  /** @type {() => Promise<void>} */
  const changed = () => list.refresh();
  const secrets = h("div", { class: "stack secrets", role: "status" });
  /** @param {CreatedKey} key */
  const reveal = (key) => secrets.prepend(secretView(key, () => create.focus()));
  const create = button([icon("plus"), "New key"], () => newKey(reveal, changed));
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView("Keys", [create], secrets, list.element);
}

/** @param {Key} key */
function expiry({ expires_at }) {
  if (!expires_at) return "Never expires";
  return `${Date.parse(expires_at) > now() ? "Expires" : "Expired"} ${dateAndTime(expires_at)}`;
}

/**
 * @param {Key} key
 * @param {() => unknown} changed
 */
function keyRow(key, changed) {
  const { id, owner, tenant, admin, agents, created_at } = key;
  const question = `Revoke this key of “${owner}”? It stops working at once, and its schedules are paused.`;
  const revoke = () => confirm(question) && remove(`keys/${id}`).then(changed);
  const about = facts(
    seesAllTenants() && tenant && `Tenant ${tenant}`,
    agents && `Agents: ${agents.join(", ") || "none"}`,
    `Created ${dateAndTime(created_at)}`,
    expiry(key),
  );
  return [
    h(
      "div",
      { class: "main" },
      h("p", {}, h("strong", { dir: "auto" }, owner), " ", admin && h("span", { class: "badge" }, "Admin")),
      h("p", { class: "muted" }, about),
      h("p", { class: "muted" }, "ID ", h("code", {}, id)),
    ),
    h("div", { class: "buttons" }, button("Revoke", revoke, "quiet")),
  ];
}

/**
 * @param {(key: CreatedKey) => unknown} reveal
 * @param {() => unknown} changed
 */
function newKey(reveal, changed) {
  const tenant = actingTenant ?? me.tenant;
  const owner = h("input", { required: true, maxlength: 512, autocomplete: "off", autocapitalize: "off" });
  const agents = namesBox(null, tenant ? "All" : "Those of the server's file");
  const expires = h("input", { type: "datetime-local", max: "9999-12-31T23:59" });
  const admin = h("input", { type: "checkbox" });
  openDialog("New key", {
    draft: "new key",
    fields: [
      field("Owner", owner, "Owns what the key creates. Several keys can have one owner."),
      field("Agents", agents, "One name to a line, in which * stands for any text."),
      field("Expires", expires, "If empty, never. No key outlasts the key that made it."),
      checkField(tenant ? `Admin of ${tenant}` : "Admin of the whole server, and of every tenant", admin),
    ],
    label: "Create",
    async submit() {
      const body = {
        owner: owner.value.trim(),
        admin: admin.checked,
        agents: namesIn(agents).length > 0 ? namesIn(agents) : null,
        expires_at: expires.value ? new Date(expires.value).toISOString() : null,
      };
      reveal(await send("POST", "keys", body).catch(explainLostAnswer));
      changed();
    },
  });
}

/** A secret cannot be asked for again, so trying again makes a second key. @param {unknown} error */
function explainLostAnswer(error) {
  if (!mayHaveWorked(error)) throw error;
  throw new Error(`${messageOf(error)} If the key appears in the list all the same, revoke it.`);
}

/**
 * The secret is in this element alone, and is stored nowhere.
 * @param {CreatedKey} created
 * @param {() => unknown} dismissed
 */
function secretView({ owner, key }, dismissed) {
  const dismiss = () => {
    element.remove();
    dismissed();
  };
  const element = h(
    "div",
    { class: "callout completed secret" },
    h("p", {}, `Copy the key for “${owner}” now. It is shown only this once.`),
    h("code", {}, key),
    copyButton("Copy the key", () => key),
    button("Done", dismiss),
  );
  return element;
}
