// A thread's files: its workspace and what each turn changed, beside a preview.

import { fill, h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get } from "../core/api.js";
import { titleOf } from "../core/format.js";
import { poll } from "../core/poll.js";
import { threadUrl } from "../core/routes.js";
import { button } from "../ui/controls.js";
import { backLink, pageView } from "../ui/page.js";
import { pagedList } from "../ui/paged-list.js";
import { PREVIEW_LIMITS, previewView } from "./preview.js";
import { treeView } from "./tree.js";
import { turnChangesView } from "./turn-changes.js";
import { listEntries, PAGE_SIZE } from "./workspace.js";

/** @import { Run } from "../types.js" */
/** @import { Choice } from "./preview.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} threadId
 */
export async function filesView(signal, threadId) {
  const thread = await persist(() => get(`threads/${threadId}`), signal);
  const snapshot = { threadId };
  let most = PAGE_SIZE;
  /** @type {{ choice: Choice, close: () => void } | undefined} */
  let shown;

  const hint = h("p", { class: "empty muted" }, `Pick a file to see it. ${PREVIEW_LIMITS}`);
  const pane = h("div", { class: "file-pane" }, hint);
  const tree = treeView((entry, opener) => open({ entry, snapshot }, opener));
  const none = h("p", { class: "empty muted" }, "This thread has no files.");
  const more = button("Show more files", showMore, "quiet more");
  const turns = pagedList({
    path: `threads/${threadId}/runs`,
    key: (/** @type {Run} */ run) => run.id,
    view: (run) => turnChangesView(run, open),
    empty: () => "This thread has no turns yet.",
    signal,
  });
  const lists = h(
    "div",
    { class: "file-lists" },
    section("Workspace", tree.element, none, more),
    section("Changes by turn", turns.element),
  );

  async function readTree() {
    const asked = most;
    const { entries, hasMore } = await listEntries(snapshot, asked);
    if (asked < most) return;
    tree.update(entries);
    none.hidden = entries.length > 0;
    more.hidden = !hasMore;
    if (shown?.choice.snapshot === snapshot) follow(shown, entries);
  }

  /**
   * Draws the open file anew if its entry has changed.
   * @param {NonNullable<typeof shown>} preview
   * @param {Choice["entry"][]} entries
   */
  function follow({ choice, close }, entries) {
    const entry = entries.find(({ path }) => path === choice.entry.path);
    if (!entry || entry.size === choice.entry.size) return;
    const hadFocus = pane.contains(document.activeElement);
    const preview = show({ entry, snapshot }, close);
    if (hadFocus) preview.focus();
  }

  /**
   * @param {Choice} choice
   * @param {() => void} close
   */
  function show(choice, close) {
    shown = { choice, close };
    const preview = previewView(choice, close);
    fill(pane, preview);
    return preview;
  }

  function showMore() {
    most += PAGE_SIZE;
    return readTree();
  }

  /**
   * @param {Choice} choice
   * @param {HTMLElement} opener
   */
  function open(choice, opener) {
    const preview = show(choice, () => {
      shown = undefined;
      fill(pane, hint);
      opener.ariaCurrent = null;
      opener.focus();
    });
    lists.querySelector("[aria-current]")?.removeAttribute("aria-current");
    opener.ariaCurrent = "true";
    preview.focus();
  }

  await Promise.all([persist(readTree, signal), turns.refresh()]);
  poll(() => Promise.all([readTree(), turns.refresh()]), signal);
  const back = backLink(threadUrl(threadId), "Thread");
  return pageView(`Files of “${titleOf(thread)}”`, [back], h("div", { class: "workspace" }, lists, pane));
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function section(title, ...content) {
  return h("section", { "aria-label": title }, h("h2", {}, title), ...content);
}
