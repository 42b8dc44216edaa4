// What has been changed in a form, field by field. The changes are a draft, and can be laid over a newer original.

import { h } from "../shared/dom.js";
import { openDraft } from "../core/drafts.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/** @typedef {Record<string, string | boolean>} Values By the label of each field. */
/** @typedef {Record<string, { was: string | boolean, typed: string | boolean }>} Edits */
/** @typedef {{ label: string, theirs: string | boolean }} Clash A field that someone else has changed too. */

/**
 * @param {HTMLElement} root Holds the fields.
 * @param {string} place Names the draft.
 * @param {string} [expiresAt]
 */
export function trackEdits(root, place, expiresAt) {
  /** @type {ReturnType<typeof openDraft<Edits>>} */
  const draft = openDraft(place, expiresAt);
  let edits = draft.restored ?? {};
  /** @type {Values} */
  let original = {};

  function controls() {
    /** @type {NodeListOf<Control>} */
    const all = root.querySelectorAll("input, textarea, select");
    return new Map([...all].map((control) => [labelOf(control), control]));
  }

  /** @returns {Values} */
  function values() {
    return Object.fromEntries([...controls()].map(([label, control]) => [label, valueOf(control)]));
  }

  function record() {
    const changed = Object.entries(values()).filter(([label, typed]) => typed !== original[label]);
    edits = Object.fromEntries(changed.map(([label, typed]) => [label, { was: original[label], typed }]));
    draft.save(changed.length > 0 ? edits : null);
  }

  function clear() {
    edits = {};
    draft.save(null);
  }

  root.addEventListener("input", record);
  return {
    values,
    clear,
    isEmpty: () => Object.keys(edits).length === 0,

    /** Call it when `root` has new fields, which show an original. @returns {Clash[]} */
    apply() {
      original = values();
      const kept = Object.entries(edits).filter(
        ([label, { typed }]) => label in original && typed !== original[label],
      );
      if (kept.length === 0 && Object.keys(edits).length > 0) clear();
      edits = Object.fromEntries(kept);
      for (const [label, control] of controls()) if (label in edits) setValue(control, edits[label].typed);
      const clashing = kept.filter(([label, { was }]) => was !== original[label]);
      return clashing.map(([label]) => ({ label, theirs: original[label] }));
    },

    /** Keeps only what was typed while `saved` was on its way. @param {Values} saved */
    markSaved(saved) {
      original = saved;
      record();
    },

    discard() {
      for (const [label, control] of controls()) setValue(control, original[label]);
      clear();
    },
  };
}

/** @param {Control} control */
function labelOf(control) {
  return control.ariaLabel ?? control.closest("label")?.textContent ?? "";
}

/** @param {Control} control */
function valueOf(control) {
  if (control instanceof HTMLSelectElement && control.multiple)
    return JSON.stringify([...control.selectedOptions].map((option) => option.value));
  return control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value;
}

/**
 * @param {Control} control
 * @param {string | boolean} value
 */
function setValue(control, value) {
  if (typeof value === "boolean") Object.assign(control, { checked: value });
  else if (control instanceof HTMLSelectElement && control.multiple) {
    const chosen = JSON.parse(value);
    for (const option of control.options) option.selected = chosen.includes(option.value);
  } else {
    if (control instanceof HTMLSelectElement && ![...control.options].some((it) => it.value === value))
      control.append(h("option", { value }, value));
    control.value = value;
  }
  // Other fields may be shown or hidden by this one.
  control.dispatchEvent(new Event("change"));
}
