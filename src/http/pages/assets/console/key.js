// The API key: where it is kept, and the dialog that asks for it.

import { h } from "../shared/dom.js";

const STORAGE_NAME = "runwire.key";

/** Shared by all the requests that are refused while the dialog is open. @type {Promise<void> | null} */
let asking = null;

export function storedKey() {
  return localStorage.getItem(STORAGE_NAME);
}

export function forgetKey() {
  localStorage.removeItem(STORAGE_NAME);
  location.reload();
}

/** Resolves once a key is stored. */
export function askForKey() {
  asking ??= new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      required: true,
      autofocus: true,
      autocomplete: "off",
      pattern: "\\s*[!-~]+\\s*",
      title: "A key has only ASCII letters, digits and punctuation.",
    });
    const form = h(
      "form",
      { method: "dialog" },
      h("h2", { id: "key-title" }, "This server needs a key"),
      h("p", { class: "muted" }, "Enter an API key or a JWT. It stays in this browser until you sign out."),
      storedKey() &&
        h("p", { class: "callout failed", role: "alert" }, "The server did not accept that key."),
      h("label", {}, "API key", input),
      h("button", { class: "button primary" }, "Continue"),
    );
    const dialog = h("dialog", { class: "key", "aria-labelledby": "key-title", closedby: "none" }, form);
    dialog.addEventListener("close", () => {
      if (!input.validity.valid) return dialog.showModal();
      localStorage.setItem(STORAGE_NAME, input.value.trim());
      dialog.remove();
      asking = null;
      resolve();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
