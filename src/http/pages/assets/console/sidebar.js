// The list of threads. On a narrow screen it is a drawer.

import { brand, h, keyedList, setText } from "../shared/dom.js";
import { persist } from "./alerts.js";
import { get } from "./api.js";
import { when } from "./format.js";
import { icon } from "./icons.js";
import { forgetKey, storedKey } from "./key.js";
import { HOME, threadUrl } from "./routes.js";
import { titleOf } from "./titles.js";

/** @import { Page, Thread } from "./types.js" */

/** @type {Thread[]} */
let threads = [];
/** @type {string | undefined} */
let selectedId;
let pages = 1;
let loading = new AbortController();

const list = h("ul");
const empty = h("p", { class: "muted", hidden: true }, "No threads yet.");
const more = h("button", { class: "button quiet", hidden: true, onclick: showMore }, "Show more");
const signOut = h("button", { class: "button quiet", hidden: true, onclick: forgetKey }, "Sign out");

export const sidebar = h(
  "nav",
  { class: "sidebar", id: "sidebar", popover: true, "aria-label": "Threads", onclick: closeOnLink },
  h("header", {}, brand(HOME)),
  h("a", { class: "button", href: HOME }, icon("plus"), "New thread"),
  h("div", { class: "threads" }, list, empty, more),
  h("footer", {}, h("a", { class: "button quiet", href: "docs" }, "API reference"), signOut),
);

const showThreads = keyedList(list, (/** @type {{ key: string, thread: Thread }} */ { key }) => {
  const title = h("span", { class: "truncate", dir: "auto" });
  const time = h("time");
  const link = h("a", { href: threadUrl(key) }, title, time);
  return {
    element: h("li", {}, link),
    async update({ thread }) {
      link.ariaCurrent = key === selectedId ? "page" : null;
      setText(time, when(thread.updated_at));
      setText(title, await titleOf(thread));
    },
  };
});

function draw() {
  showThreads(threads.map((thread) => ({ key: thread.id, thread })));
}

/** Reads again as many pages as are shown. */
export async function refreshThreads() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  /** A thread that becomes active between two requests can be on both pages. @type {Map<string, Thread>} */
  const found = new Map();
  /** @type {string | null} */
  let cursor = null;
  for (let read = 0; read < pages && (read === 0 || cursor); read++) {
    /** @type {Page<Thread>} */
    const page = await persist(() => get("threads", { cursor }), signal);
    for (const thread of page.data) found.set(thread.id, thread);
    cursor = page.next_cursor;
  }
  threads = [...found.values()];
  empty.hidden = threads.length > 0;
  more.hidden = !cursor;
  signOut.hidden = !storedKey();
  draw();
}

function showMore() {
  pages++;
  return refreshThreads();
}

/** @param {string | undefined} id */
export function selectThread(id) {
  selectedId = id;
  draw();
}

/** Opens the drawer. */
export function menuButton() {
  return h(
    "button",
    { class: "button quiet menu", popovertarget: "sidebar", "aria-label": "Threads" },
    icon("menu"),
  );
}

/** @param {MouseEvent} event */
function closeOnLink({ target }) {
  if (target instanceof Element && target.closest("a")) sidebar.togglePopover(false);
}
