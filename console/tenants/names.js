// A list of names in a form, one to a line, since a name may have a comma or a space in it.

import { h } from "../shared/dom.js";

/**
 * @param {string[] | null} names
 * @param {string} placeholder What it means to give none.
 */
export function namesBox(names, placeholder) {
  return h(
    "textarea",
    { class: "names mono", placeholder, spellcheck: "false", autocapitalize: "off" },
    names?.join("\n"),
  );
}

/** @param {HTMLTextAreaElement} box */
export function namesIn(box) {
  return box.value.split("\n").flatMap((line) => line.trim() || []);
}
