// The stores of documents that agents search.

import { h, setText } from "../shared/dom.js";
import { get, send } from "../core/api.js";
import { mayHaveWorked } from "../core/errors.js";
import { poll } from "../core/poll.js";
import { storeUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList } from "../ui/paged-list.js";
import { nameOf, summaryOf } from "./facts.js";

/** @import { Page } from "../types.js" */
/** @import { Store } from "./types.js" */

/** @param {AbortSignal} signal */
export async function storesView(signal) {
  const list = pagedList({
    path: "vector_stores",
    key: (/** @type {Store} */ store) => store.id,
    view: storeRow,
    empty: () => "No stores yet. A store holds documents that agents search and cite.",
    signal,
  });
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView("Knowledge", [button([icon("plus"), "New store"], newStore)], list.element);
}

/** @param {Store} store */
function storeRow({ id, description }) {
  const link = h("a", { class: "title", href: storeUrl(id), dir: "auto" });
  const summary = h("p", { class: "muted" });
  const main = h(
    "div",
    { class: "main" },
    link,
    description && h("p", { dir: "auto" }, description),
    summary,
  );
  return {
    element: h("li", { class: "row" }, main),
    /** @param {Store} store */
    update(store) {
      setText(link, nameOf(store));
      setText(summary, summaryOf(store));
    },
  };
}

function newStore() {
  const name = h("input", { required: true, pattern: ".*\\S.*", dir: "auto" });
  const description = h("input", { dir: "auto" });
  let isAnswerLost = false;
  openDialog("New store", {
    draft: "new store",
    fields: [
      field("Name", name, "An agent lists the store under this name in its knowledge."),
      field("Description", description),
    ],
    label: "Create",
    async submit() {
      const body = { name: name.value.trim(), description: description.value.trim() || null };
      try {
        // This route takes no idempotency key, so what an earlier attempt may have made is looked for.
        const made = isAnswerLost && (await emptyStoreNamed(body.name));
        location.hash = storeUrl((made || (await send("POST", "vector_stores", body))).id);
      } catch (error) {
        isAnswerLost ||= mayHaveWorked(error);
        throw error;
      }
    },
  });
}

/** Among the caller's newest. @param {string} name */
async function emptyStoreNamed(name) {
  /** @type {Page<Store>} */
  const { data } = await get("vector_stores");
  const owner = me.admin && me.tenant ? "" : me.owner;
  const own = data.filter((store) => store.owner === owner && store.tenant === me.tenant);
  return own.find((store) => store.name === name && store.file_counts.total === 0);
}
