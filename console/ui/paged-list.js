// One of the API's lists, a page at a time.

import { fill, h, keyedList, setText } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get } from "../core/api.js";
import { forgetPlaces } from "./misclicks.js";

/** @import { Child, View } from "../shared/dom.js" */
/** @import { Query } from "../core/api.js" */
/** @import { Page } from "../types.js" */

/**
 * `leave` is called when the item is gone and its row stays. Without it, the row is dimmed and loses its buttons.
 * @template T
 * @typedef {View<T> & { leave?: () => unknown }} RowView
 */

/**
 * @template T
 * @param {object} options
 * @param {string} options.path
 * @param {() => Query} [options.query]
 * @param {(item: T) => string} options.key
 * @param {(first: T, later: T) => T} [options.merge] Makes one row of two items with the same key.
 * @param {(item: T) => RowView<T>} options.view Makes an `li`.
 * @param {() => string} options.empty What to say when there are no items.
 * @param {boolean} [options.acts] A click in a row acts on its item, so another row must not take its place.
 * @param {AbortSignal} [options.signal]
 */
export function pagedList({ path, query = () => ({}), key, merge, view, empty, acts, signal }) {
  /** @type {{ key: string, item: T, isGone?: boolean }[]} */
  let rows = [];
  let pages = 1;
  let loading = new AbortController();
  /** A refresh in place must not undo a full one that it takes over from. */
  let isRefreshDue = false;

  const list = h("ul");
  const note = h("p", { class: "empty muted", hidden: true });
  const more = h("button", { class: "button quiet more", hidden: true }, "Show more");
  const showRows = keyedList(list, (/** @type {(typeof rows)[number]} */ first) => {
    const { element, update, leave } = view(first.item);
    if (acts) element.dataset.subject = first.key;
    return {
      element,
      update({ item, isGone = false }) {
        if (!isGone) update?.(item);
        if (!leave) element.classList.toggle("gone", isGone);
        else if (isGone) leave();
      },
    };
  });

  /**
   * Reads as many pages as are shown. Resolves to nothing if a later call has taken over.
   * @param {string[]} sought The keys of rows that newer items may have pushed on to a further page.
   */
  async function read(sought) {
    loading.abort();
    const own = (loading = new AbortController()).signal;
    /** An item that moves between two requests can be on both pages. @type {Map<string, T>} */
    const found = new Map();
    /** @type {string | null} */
    let cursor = null;
    for (let count = 0; count === 0 || cursor; count++) {
      const missing = sought.filter((key) => !found.has(key));
      const isFurther = count >= pages;
      if (isFurther && missing.length === 0) break;
      /** @type {Page<T>} */
      const page = await persist(() => get(path, { ...query(), cursor }), signal);
      if (own.aborted) return;
      if (isFurther && !page.data.some((item) => missing.includes(key(item)))) break;
      if (isFurther) pages++;
      for (const item of page.data) {
        const first = found.get(key(item));
        found.set(key(item), first && merge ? merge(first, item) : item);
      }
      cursor = page.next_cursor;
    }
    setText(note, empty());
    note.hidden = found.size > 0;
    more.hidden = !cursor;
    return found;
  }

  /** Shows the items as they are now, in the server's order. */
  async function refresh() {
    isRefreshDue = true;
    const found = await read([]);
    if (!found) return;
    isRefreshDue = false;
    rows = [...found].map(([key, item]) => ({ key, item }));
    for (const row of list.querySelectorAll("li")) row.style.minHeight = "";
    showRows(rows);
    if (acts) forgetPlaces();
  }

  /** Shows what has changed, and moves no row: one that is gone keeps its place, and new ones go to the end. */
  async function refreshInPlace() {
    if (isRefreshDue) return refresh();
    const found = await read(rows.filter((row) => !row.isGone).map((row) => row.key));
    if (!found) return;
    const latest = new Map(rows.map((row) => [row.key, { ...row, isGone: true }]));
    for (const [key, item] of found) latest.set(key, { key, item, isGone: false });
    rows = [...latest.values()];
    const heights = [...list.querySelectorAll("li")].map((row) => ({
      row,
      box: row.getBoundingClientRect(),
    }));
    for (const { row, box } of heights) row.style.minHeight = `${box.height}px`;
    showRows(rows);
  }

  more.onclick = () => {
    pages++;
    return acts ? refreshInPlace() : refresh();
  };

  return {
    element: h("div", { class: "list" }, list, note, more),
    refresh,
    refreshInPlace,
    redraw: () => showRows(rows),
    /** For a new query. */
    restart() {
      pages = 1;
      return refresh();
    },
  };
}

/**
 * A view that is drawn anew when its item has changed, and only then, so that a refresh leaves the focus be.
 * @template T
 * @param {(item: T) => Child[]} draw
 * @param {(item: T) => string} [timely] The part of the view that changes with the time alone.
 * @returns {(item: T) => View<T>}
 */
export function rowOf(draw, timely) {
  return () => {
    const element = h("li", { class: "row" });
    let drawn = "";
    return {
      element,
      update(item) {
        const json = JSON.stringify([item, timely?.(item)]);
        if (json !== drawn) fill(element, ...draw(item));
        drawn = json;
      },
    };
  };
}

/**
 * A box that calls `search` once the typing rests.
 * @param {string} label
 * @param {() => unknown} search
 */
export function searchBox(label, search) {
  let timer = 0;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(search, 200);
  };
  return h("input", { type: "search", placeholder: label, "aria-label": label, maxlength: 200, oninput });
}
