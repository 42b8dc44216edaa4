// Forms that keep what is typed and say in place why they failed, and dialogs that hold one.

import { fill, h, setText, showDialog } from "../shared/dom.js";
import { hasCode, messageOf } from "../core/errors.js";
import { trackEdits } from "./edits.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Clash } from "./edits.js" */

/**
 * @typedef {object} Content
 * @property {Child[]} fields
 * @property {(pressed: string) => Promise<Content | void>} submit Gets the button's label. A form that stays open gets the content for what was saved.
 * @property {string} [status] Shown while nothing is changed.
 */

/**
 * @typedef {object} Settings
 * @property {string} draft Names what the form is about. Its changes are kept under that name until they are saved.
 * @property {string} label Is on the button that submits.
 * @property {string} [otherLabel] Is on a second one before it, which Enter presses.
 * @property {() => Promise<Content>} [reload] Reads the original again, when someone else has changed it.
 */

const CONFLICT =
  "Someone else changed this while you were editing, so nothing was saved. The form now has their changes " +
  "and yours. Check it, and save again.";
const OUTDATED_DRAFT = "This has been changed since you began your edit, which is not saved yet.";

/**
 * @param {Content & Settings} options
 * @param {() => void} [close] Closes the dialog that holds the form.
 */
export function formView({ draft, label, otherLabel, reload, ...first }, close) {
  /** @type {Content} */
  let content = first;
  const fields = h("div", { class: "fields" });
  const edits = trackEdits(fields, draft);
  const conflict = h("div", { class: "callout paused conflict", role: "alert" });
  const problem = h("p", { class: "callout failed", role: "alert" });
  const status = h("span", { class: "muted", role: "status" });
  const discardLabel = close ? "Cancel" : "Discard changes";
  const discardButton = h("button", { type: "button", class: "button", onclick: discard }, discardLabel);
  const submitButton = h("button", { class: "button primary" }, label);
  const otherButton = otherLabel && h("button", { class: "button" }, otherLabel);
  const footer = h("footer", {}, status, discardButton, otherButton, submitButton);
  const form = h("form", { class: "form", oninput: showStatus }, fields, conflict, problem, footer);

  /** @param {Content} next */
  function show(next) {
    content = next;
    fill(fields, ...next.fields);
    const clashes = edits.apply();
    showStatus();
    return clashes;
  }

  function showStatus() {
    setText(status, edits.isEmpty() ? (content.status ?? "") : "Unsaved changes");
    discardButton.hidden = !close && edits.isEmpty();
  }

  function discard() {
    edits.discard();
    fill(conflict);
    fill(problem);
    showStatus();
    close?.();
  }

  /** @param {string} pressed */
  async function save(pressed) {
    const sent = edits.values();
    try {
      const next = await content.submit(pressed);
      if (next) {
        edits.markSaved(sent);
        show(next);
      } else edits.clear();
    } catch (error) {
      if (!reload || !hasCode(error, "precondition_failed")) throw error;
      const hadEdits = !edits.isEmpty();
      const clashes = show(await reload());
      // If the original now has all the changes, an earlier attempt has saved them and lost its answer.
      if (!hadEdits || !edits.isEmpty()) return fill(conflict, ...conflictView(CONFLICT, clashes));
    }
    fill(conflict);
    close?.();
  }

  submitButton.onclick = (event) => void (event.detail > 1 && event.preventDefault());
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submitButton.ariaDisabled) return;
    submitButton.ariaDisabled = "true";
    setText(problem, "");
    try {
      await save(event.submitter?.textContent ?? label);
    } catch (error) {
      setText(problem, messageOf(error));
    } finally {
      submitButton.ariaDisabled = null;
    }
  };

  const clashes = show(first);
  if (clashes.length > 0) fill(conflict, ...conflictView(OUTDATED_DRAFT, clashes));
  return form;
}

/**
 * @param {string} message
 * @param {Clash[]} clashes
 */
function conflictView(message, clashes) {
  const details = clashes.flatMap(({ label, theirs }) => [
    h("p", {}, `Saving replaces what “${label}” has now:`),
    h("pre", { tabindex: 0 }, typeof theirs === "string" ? theirs || "Nothing" : theirs ? "On" : "Off"),
  ]);
  return [h("p", {}, message), ...details];
}

/**
 * Closes once `submit` has succeeded. Only that and Cancel drop what was typed.
 * @param {string} title
 * @param {Content & Settings} options
 */
export function openDialog(title, options) {
  const close = () => dialog.close();
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), formView(options, close));
  showDialog(dialog);
}
