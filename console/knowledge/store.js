// One store: adding files, a trial search, and the files that it has.

import { h, setText } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get, remove } from "../core/api.js";
import { poll } from "../core/poll.js";
import { KNOWLEDGE } from "../core/routes.js";
import { me } from "../core/session.js";
import { iconButton } from "../ui/controls.js";
import { dropZone } from "../ui/drop-zone.js";
import { backLink, pageView } from "../ui/page.js";
import { nameOf, summaryOf } from "./facts.js";
import { filesView } from "./files.js";
import { searchView } from "./search.js";
import { uploadsTo } from "./uploads.js";

/** @import { Store } from "./types.js" */

const WHILE_INDEXING_MS = 1000;
const FORMATS = "PDF, Word, PowerPoint, Excel, HTML, Markdown, CSV or text";

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function storeView(signal, id) {
  const path = `vector_stores/${id}`;
  /** @type {Store} */
  let store = await persist(() => get(path), signal);
  const mayChange = me.admin || store.owner === me.owner;
  const isLive = store.status !== "expired";
  const summary = h("p", { class: "muted", role: "status" }, summaryOf(store));
  const files = filesView({ path, mayChange, changed: readStore, signal });
  const uploads = uploadsTo(path, () => readStore().then(files.refresh), signal);

  async function readStore() {
    store = await get(path);
    setText(summary, summaryOf(store));
  }

  async function erase() {
    if (!confirm(`Delete the store “${nameOf(store)}”? Agents will no longer find its documents.`)) return;
    await remove(path);
    uploads.cancel();
    location.hash = KNOWLEDGE;
  }

  await files.refresh();
  // The files are read last, so that none is still shown as being indexed when the quick polls stop.
  const refresh = () => readStore().then(files.refreshInPlace);
  poll(refresh, signal);
  poll(async () => store.status === "in_progress" && refresh(), signal, WHILE_INDEXING_MS);

  return pageView(
    nameOf(store),
    [backLink(KNOWLEDGE, "Knowledge"), mayChange && iconButton("trash", "Delete store", erase)],
    h("div", {}, store.description && h("p", { dir: "auto" }, store.description), summary),
    !isLive && h("p", { class: "callout paused" }, "This store has expired, and can no longer be searched."),
    !mayChange && h("p", { class: "callout" }, "Only an admin can change this store."),
    isLive && searchView(path),
    files.heading,
    isLive &&
      mayChange &&
      dropZone({ title: "Drop documents here", hint: FORMATS, take: uploads.add, signal }),
    uploads.element,
    files.element,
  );
}
