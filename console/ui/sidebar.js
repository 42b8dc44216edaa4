// The links to the views, and the list of threads. On a narrow screen it is a drawer.

import { brand, fill, h, setText } from "../shared/dom.js";
import { get } from "../core/api.js";
import { dateAndTime, titleOf, when } from "../core/format.js";
import { poll } from "../core/poll.js";
import { currentRoute, HOME, threadUrl } from "../core/routes.js";
import { key, may, me, signOut } from "../core/session.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { pagedList, searchBox } from "./paged-list.js";

/** @import { Page, Run, Thread } from "../types.js" */
/** @import { IconName } from "./icons.js" */

const MOST_COUNTED = 20;

/** @type {string | undefined} */
let selectedId;

const waiting = h("span", { class: "badge paused", hidden: true });
const views = h("div", { class: "views" });
const search = searchBox("Search threads", () => threads.restart());
const threads = pagedList({
  path: "threads",
  query: () => ({ q: search.value.trim() }),
  key: (/** @type {Thread} */ thread) => thread.id,
  view: threadRow,
  empty: () => (search.value.trim() ? "No thread matches." : "No threads yet."),
});

export const refreshThreads = threads.refresh;

/** Counts the runs that wait for an answer. */
export async function refreshInbox() {
  /** @type {Page<Run>} */
  const { data, next_cursor } = await get("runs", { status: "paused", limit: String(MOST_COUNTED) });
  waiting.hidden = data.length === 0;
  setText(waiting, `${data.length}${next_cursor ? "+" : ""}`);
}

/** Call it once, when the caller is known. */
export function sidebarView() {
  fill(
    views,
    viewLink("inbox", "Inbox", "inbox", waiting),
    viewLink("runs", "Runs", "timeline"),
    viewLink("agents", "Agents", "agents"),
    viewLink("usage", "Usage", "usage"),
    may("schedules") && viewLink("schedules", "Schedules", "schedules"),
    viewLink("memories", "Memories", "memories"),
  );
  const sidebar = h(
    "nav",
    { class: "sidebar", id: "sidebar", popover: true, "aria-label": "Console" },
    h("header", {}, brand(HOME)),
    h("a", { class: "button", href: HOME }, icon("plus"), "New thread"),
    views,
    search,
    h("div", { class: "threads" }, threads.element),
    key && h("p", { class: "caller muted truncate" }, `Signed in as ${me.owner}`),
    h(
      "footer",
      {},
      h("a", { class: "button quiet", href: "docs" }, "API reference"),
      key && button("Sign out", signOut, "quiet"),
    ),
  );
  sidebar.onclick = ({ target }) => {
    if (target instanceof Element && target.closest("a")) sidebar.togglePopover(false);
  };
  const refresh = () => Promise.all([refreshThreads(), refreshInbox()]);
  poll(refresh);
  refresh();
  return sidebar;
}

/** Marks the link to what is open. @param {string | undefined} threadId */
export function markCurrent(threadId) {
  selectedId = threadId;
  threads.redraw();
  for (const link of views.querySelectorAll("a"))
    link.ariaCurrent = !threadId && currentRoute().path.startsWith(link.hash.slice(1)) ? "page" : null;
}

/**
 * @param {string} path
 * @param {string} label
 * @param {IconName} iconName
 * @param {Node} [extra]
 */
function viewLink(path, label, iconName, extra) {
  return h("a", { href: `#/${path}` }, icon(iconName), label, extra);
}

/** @param {Thread} thread */
function threadRow({ id }) {
  const title = h("span", { class: "truncate", dir: "auto" });
  const time = h("time");
  const link = h("a", { href: threadUrl(id) }, title, time);
  return {
    element: h("li", {}, link),
    /** @param {Thread} thread */
    update(thread) {
      link.ariaCurrent = id === selectedId ? "page" : null;
      time.title = dateAndTime(thread.updated_at);
      setText(time, when(thread.updated_at));
      setText(title, titleOf(thread));
    },
  };
}
