// Says that the operator acts inside a tenant, for as long as they do.

import { h } from "../shared/dom.js";
import { actingTenant } from "../core/session.js";

/** Empty outside a tenant. */
export function tenantBanner() {
  if (!actingTenant) return "";
  return h(
    "section",
    { class: "tenant-banner", "aria-label": "Current tenant" },
    h("p", { class: "truncate" }, "You are acting inside ", h("strong", {}, actingTenant)),
    h("a", { href: `${location.pathname}#/tenants` }, "Leave"),
  );
}
