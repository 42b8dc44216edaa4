// The operator's list of tenants.

import { h } from "../shared/dom.js";
import { get, send } from "../core/api.js";
import { hasCode } from "../core/errors.js";
import { dateAndTime, excerpt, facts } from "../core/format.js";
import { poll } from "../core/poll.js";
import { isOperator, seesAllTenants } from "../core/session.js";
import { button, field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { insideUrl, tenantPath, tenantUrl } from "./addresses.js";

/** @import { Tenant } from "./types.js" */

export function ensureManagesTenants() {
  if (!isOperator()) throw new Error("Only the server's operator can manage tenants, with an admin key.");
  if (!seesAllTenants()) throw new Error("Leave this tenant to manage tenants.");
}

/** @param {AbortSignal} signal */
export async function tenantsView(signal) {
  ensureManagesTenants();
  const list = pagedList({
    path: "tenants",
    key: (/** @type {Tenant} */ tenant) => tenant.name,
    view: rowOf(tenantRow),
    empty: () => "No tenants yet. A tenant is a company, whose users, agents and keys no other can reach.",
    acts: true,
    signal,
  });
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView("Tenants", [button([icon("plus"), "New tenant"], newTenant)], list.element);
}

/** @param {Tenant} tenant */
function tenantRow({ name, agents, created_at }) {
  const shared = agents.length > 0 && `Shared agents: ${excerpt(agents.join(", "))}`;
  return [
    h(
      "div",
      { class: "main" },
      h("a", { class: "title truncate", href: tenantUrl(name), dir: "auto" }, name),
      h("p", { class: "muted" }, facts(shared, `Created ${dateAndTime(created_at)}`)),
    ),
    h(
      "div",
      { class: "buttons" },
      h(
        "a",
        { class: "button quiet", href: insideUrl(name), "aria-label": `Act inside ${name}` },
        "Act inside",
      ),
    ),
  ];
}

function newTenant() {
  const input = h("input", { required: true, maxlength: 128, autocomplete: "off", autocapitalize: "off" });
  openDialog("New tenant", {
    draft: "new tenant",
    fields: [field("Name", input, "As your users' tokens have it. It cannot be changed later.")],
    label: "Create",
    async submit() {
      const name = input.value.trim();
      // A browser takes one or two dots in a path for a folder.
      if (/^\.{0,2}$/.test(name)) throw new Error("Give the tenant a name with a letter or a digit in it.");
      // The request that creates a tenant would also wipe the grants of one that has the name.
      if (await exists(name)) throw new Error(`There is already a tenant called “${name}”.`);
      await send("PUT", tenantPath(name));
      location.hash = tenantUrl(name);
    },
  });
}

/** @param {string} name */
async function exists(name) {
  try {
    return Boolean(await get(tenantPath(name)));
  } catch (error) {
    if (hasCode(error, "not_found")) return false;
    throw error;
  }
}
