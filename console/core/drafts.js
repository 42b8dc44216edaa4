// Keeps what has been typed and not yet sent.
//
// Each draft has an entry of its own in `localStorage`, so that two tabs never write over each other, and a new tab
// starts from the latest. A tab also keeps a copy of what was typed in it, since another tab may go on from that entry.

import { now } from "./clock.js";
import { isCurrent } from "./session.js";
import { randomId, store, stored, storedNames, storeIfRoom } from "./storage.js";

/**
 * @template T
 * @typedef {{ name: string, value: T, savedAt: number, expiresAt?: string }} Entry
 */

/** @param {string} place */
const prefixOf = (place) => `drafts/${encodeURIComponent(place)}/`;

/**
 * @param {string} name
 * @param {Storage} [area]
 * @returns {Entry<any> | null}
 */
const read = (name, area) => JSON.parse(stored(name, area) ?? "null");

/**
 * @template T
 * @param {string} place Names the form, and what it is about.
 * @param {string} [expiresAt] When the draft is of no more use.
 * @returns {{ restored: T | undefined, save: (value: T | null) => void }} Saving null removes the draft.
 */
export function openDraft(place, expiresAt) {
  const prefix = prefixOf(place);
  const shared = storedNames(prefix).flatMap((name) => read(name) ?? []);
  shared.sort((a, b) => b.savedAt - a.savedAt);
  /** @type {Entry<T> | undefined} */
  let entry = read(prefix, sessionStorage) ?? shared[0];

  return {
    restored: entry?.value,
    save(value) {
      if (!isCurrent()) return;
      if (entry) store(entry.name, null);
      // A form that has been closed must leave alone what was typed in the one that followed it.
      if (read(prefix, sessionStorage)?.name === entry?.name) store(prefix, null, sessionStorage);
      if (value === null) return;
      entry = { name: prefix + randomId(), value, savedAt: now(), expiresAt };
      storeIfRoom(entry.name, JSON.stringify(entry));
      storeIfRoom(prefix, JSON.stringify(entry), sessionStorage);
    },
  };
}

/** Removes every tab's draft, for a place that is gone. @param {string} place */
export function discardDrafts(place) {
  for (const name of storedNames(prefixOf(place))) store(name, null);
  store(prefixOf(place), null, sessionStorage);
}

/** Removes the drafts that have expired, and takes over those of release 0.2.0, which kept one for each thread. */
export function tidyDrafts() {
  for (const name of storedNames("drafts/")) {
    const expiresAt = read(name)?.expiresAt;
    if (expiresAt && Date.parse(expiresAt) < now()) store(name, null);
  }
  for (const name of storedNames("draft.")) {
    openDraft(name.replace("draft.", "message ")).save(JSON.parse(stored(name) ?? "null"));
    store(name, null);
  }
}
