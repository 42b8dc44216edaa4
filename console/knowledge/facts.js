// What is said about a store, in the list and on its own page.

import { count, facts } from "../core/format.js";
import { me } from "../core/session.js";

/** @import { Store } from "./types.js" */

/** @param {Store} store */
export function nameOf({ name }) {
  return name || "Unnamed store";
}

/** @param {Store} store */
export function summaryOf({ file_counts: { total, in_progress, failed }, status, owner, tenant }) {
  return facts(
    status === "expired" && "Expired",
    total === 1 ? "1 file" : `${count(total)} files`,
    in_progress > 0 && `${count(in_progress)} being indexed`,
    failed > 0 && `${count(failed)} failed`,
    tenant && tenant !== me.tenant && `Tenant ${tenant}`,
    owner && owner !== me.owner && `Owned by ${owner}`,
  );
}
