// The links to the views, and the list of threads. On a narrow screen it is a drawer.

import { brand, fill, h, setText } from "../shared/dom.js";
import { get } from "../core/api.js";
import { poll } from "../core/poll.js";
import { currentRoute, HOME } from "../core/routes.js";
import { key, may, me, seesAllTenants, signOut } from "../core/session.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { selectThread, threadList, threadSearch } from "./thread-list.js";

/** @import { Page, Run } from "../types.js" */
/** @import { IconName } from "./icons.js" */

const MOST_COUNTED = 20;

const waiting = h("span", { class: "badge paused", hidden: true });
const views = h("div", { class: "views" });

export const refreshThreads = threadList.refresh;

/** Counts the runs that wait for an answer. */
export async function refreshInbox() {
  /** @type {Page<Run>} */
  const { data, next_cursor } = await get("runs", { status: "paused", limit: String(MOST_COUNTED) });
  waiting.hidden = data.length === 0;
  setText(waiting, `${data.length}${next_cursor ? "+" : ""}`);
}

/** Call it once, when the caller is known. */
export function sidebarView() {
  // An end user comes to chat, so the views for those who build and run agents have no links.
  const builds = !me.end_user;
  fill(
    views,
    viewLink("inbox", "Inbox", "inbox", waiting),
    builds && viewLink("runs", "Runs", "timeline"),
    builds && viewLink("agents", "Agents", "agents"),
    builds && viewLink("knowledge", "Knowledge", "knowledge"),
    me.admin && viewLink("skills", "Skills", "skills"),
    builds && viewLink("usage", "Usage", "usage"),
    may("schedules") && viewLink("schedules", "Schedules", "schedules"),
    viewLink("memories", "Memories", "memories"),
    viewLink("accounts", "Accounts", "link"),
    seesAllTenants() && viewLink("tenants", "Tenants", "tenants"),
    me.admin && key && viewLink("keys", "Keys", "key"),
  );
  const sidebar = h(
    "nav",
    { class: "sidebar", id: "sidebar", popover: true, "aria-label": "Console" },
    h("header", {}, brand(HOME)),
    h("a", { class: "button", href: HOME }, icon("plus"), "New thread"),
    views,
    threadSearch,
    h("div", { class: "threads" }, threadList.element),
    key && h("p", { class: "caller muted truncate" }, `Signed in as ${me.owner}`),
    h(
      "footer",
      {},
      builds && h("a", { class: "button quiet", href: "docs" }, "API reference"),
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
  selectThread(threadId);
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
