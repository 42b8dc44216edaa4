// One tenant, for the operator: what it may use, how much of it, and what it has used.

import { h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { withQuery } from "../core/api.js";
import { backLink, pageView } from "../ui/page.js";
import { lastDays, usageReport } from "../views/usage-report.js";
import { insideUrl } from "./addresses.js";
import { capsForm, grantsForm } from "./settings.js";
import { ensureManagesTenants } from "./tenants.js";

/** @import { Child } from "../shared/dom.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} name
 */
export async function tenantView(signal, name) {
  ensureManagesTenants();
  const readReport = () =>
    usageReport({ ...lastDays(30), by: "agent", measure: "total_tokens", tenant: name });
  const [grants, caps, report] = await persist(
    () => Promise.all([grantsForm(name), capsForm(name), readReport()]),
    signal,
  );
  const allUsage = h(
    "a",
    { href: withQuery("#/usage", { tenant: name, by: "owner" }) },
    "See other dates and each owner",
  );
  return pageView(
    name,
    [backLink("#/tenants", "Tenants"), h("a", { class: "button", href: insideUrl(name) }, "Act inside")],
    section(
      "Grants",
      "What it may use of yours. Give one name to a line, in which * stands for any text.",
      grants,
    ),
    section("Caps", "For all of its users together. Days and months are in UTC.", caps),
    section("Usage", h("span", {}, "The last 30 days. ", allUsage), ...report),
  );
}

/**
 * @param {string} title
 * @param {Child} note
 * @param {Child[]} content
 */
function section(title, note, ...content) {
  const header = h("header", {}, h("h2", {}, title), h("p", { class: "muted" }, note));
  return h("section", { class: "stack tenant-section", "aria-label": title }, header, ...content);
}
