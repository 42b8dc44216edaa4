// The sidebar's threads. Those that regenerating or editing has made share a row with their original.

import { fill, h, setText } from "../shared/dom.js";
import { get } from "../core/api.js";
import { hasCode } from "../core/errors.js";
import { dateAndTime, facts, personName, titleOf, when } from "../core/format.js";
import { threadUrl } from "../core/routes.js";
import { isMine, seesAllTenants } from "../core/session.js";
import { pagedList, searchBox } from "./paged-list.js";

/** @import { Page, Thread } from "../types.js" */

/** A row's most recently active thread. @typedef {Thread & { hasVersions?: boolean }} Row */

const MOST_VERSIONS = 200;

/** @type {string | undefined} */
let selectedId;

export const threadSearch = searchBox("Search threads", () => threadList.restart());
export const threadList = pagedList({
  path: "threads",
  query: () => ({ q: threadSearch.value.trim() }),
  key: keyOf,
  merge: (/** @type {Row} */ first, later) =>
    first.id === later.id ? first : { ...first, hasVersions: true },
  view: rowView,
  empty: () => (threadSearch.value.trim() ? "No thread matches." : "No threads yet."),
});

/** The id of the thread that this one is a version of, or else its own. @param {Thread} thread */
export function originalOf({ id, metadata }) {
  return typeof metadata.console_original === "string" ? metadata.console_original : id;
}

/** Anyone can write metadata, so that alone must not put a thread into another owner's row. @param {Row} thread */
function keyOf(thread) {
  return JSON.stringify([thread.tenant, thread.owner, originalOf(thread)]);
}

/** @param {string | undefined} id */
export function selectThread(id) {
  selectedId = id;
  threadList.redraw();
}

/** @param {Row} first */
function rowView(first) {
  const latest = linkView();
  const versions = versionsView(first);
  return {
    element: h("li", {}, latest.element, versions.element),
    /** @param {Row} row */
    update(row) {
      latest.update(row);
      versions.update(row);
    },
  };
}

function linkView() {
  const title = h("span", { class: "truncate", dir: "auto" });
  const time = h("time");
  const about = h("small", { class: "muted" });
  const element = h("a", {}, title, time, about);
  return {
    element,
    /** @param {Thread} thread */
    update(thread) {
      element.href = threadUrl(thread.id);
      element.ariaCurrent = thread.id === selectedId ? "page" : null;
      time.title = dateAndTime(thread.updated_at);
      setText(time, when(thread.updated_at));
      setText(title, titleOf(thread));
      const whose = facts(!isMine(thread) && personName(thread.owner), seesAllTenants() && thread.tenant);
      setText(about, facts(whose, whose && thread.held && "Taken over"));
    },
  };
}

/** Reads the versions when it is opened, since the list's pages may not reach them all. @param {Row} first */
function versionsView(first) {
  const originalId = originalOf(first);
  const list = h("div");
  const summary = h("summary", {}, "Other versions");
  const element = h("details", { class: "versions", ontoggle: read }, summary, list);
  /** @type {{ thread: Thread, link: ReturnType<typeof linkView> }[]} */
  let others = [];
  let latestId = "";

  async function read() {
    if (!element.open) return;
    const threads = (await versionsOf(originalId)).filter(
      (other) => other.id !== latestId && keyOf(other) === keyOf(first),
    );
    others = threads.map((thread) => ({ thread, link: linkView() }));
    const none = others.length === 0 && h("p", { class: "muted" }, "The others have been deleted.");
    fill(list, ...others.map(({ link }) => link.element), none);
    draw();
  }

  function draw() {
    for (const { thread, link } of others) link.update(thread);
  }

  /** @param {Row} row */
  function update(row) {
    element.hidden = !row.hasVersions && row.id === originalId;
    const hasChanged = row.id !== latestId;
    latestId = row.id;
    if (hasChanged) read();
    draw();
  }

  return { element, update };
}

/** Most recently active first, and the original last. @param {string} id @returns {Promise<Thread[]>} */
async function versionsOf(id) {
  /** @type {Page<Thread>} */
  const { data } = await get("threads", { "metadata.console_original": id, limit: String(MOST_VERSIONS) });
  try {
    return [...data, await get(`threads/${encodeURIComponent(id)}`)];
  } catch (error) {
    if (hasCode(error, "not_found")) return data;
    throw error;
  }
}
