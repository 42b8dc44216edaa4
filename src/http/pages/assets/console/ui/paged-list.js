// One of the API's lists, a page at a time.

import { fill, h, keyedList, setText } from "../../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get } from "../core/api.js";

/** @import { Child, View } from "../../shared/dom.js" */
/** @import { Query } from "../core/api.js" */
/** @import { Page } from "../types.js" */

/**
 * @template T
 * @param {object} options
 * @param {string} options.path
 * @param {() => Query} [options.query]
 * @param {(item: T) => string} options.key
 * @param {(item: T) => View<T>} options.view Makes an `li`.
 * @param {() => string} options.empty What to say when there are no items.
 * @param {boolean} [options.addsAtEnd] What is shown keeps its place, and new items follow it.
 * @param {AbortSignal} [options.signal]
 */
export function pagedList({ path, query = () => ({}), key, view, empty, addsAtEnd, signal }) {
  /** @type {{ key: string, item: T }[]} */
  let rows = [];
  let pages = 1;
  let loading = new AbortController();

  const list = h("ul");
  const note = h("p", { class: "empty muted", hidden: true });
  const more = h("button", { class: "button quiet more", hidden: true }, "Show more");
  const showRows = keyedList(list, (/** @type {(typeof rows)[number]} */ { item }) => {
    const { element, update } = view(item);
    return { element, update: (row) => update?.(row.item) };
  });

  /** Reads again as many pages as are shown. A later call takes over from an earlier one. */
  async function refresh() {
    loading.abort();
    const own = (loading = new AbortController()).signal;
    /** An item that moves between two requests can be on both pages. @type {Map<string, T>} */
    const found = new Map();
    /** @type {string | null} */
    let cursor = null;
    for (let read = 0; read < pages && (read === 0 || cursor); read++) {
      /** @type {Page<T>} */
      const page = await persist(() => get(path, { ...query(), cursor }), signal);
      if (own.aborted) return;
      for (const item of page.data) found.set(key(item), item);
      cursor = page.next_cursor;
    }
    const places = new Map(addsAtEnd ? rows.map((row, place) => [row.key, place]) : []);
    rows = [...found].map(([key, item]) => ({ key, item }));
    rows.sort((a, b) => (places.get(a.key) ?? places.size) - (places.get(b.key) ?? places.size));
    setText(note, empty());
    note.hidden = rows.length > 0;
    more.hidden = !cursor;
    showRows(rows);
  }

  more.onclick = () => {
    pages++;
    return refresh();
  };

  return {
    element: h("div", { class: "list" }, list, note, more),
    refresh,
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
