// Forms that say in place why they failed, and dialogs that hold one.

import { h, setText } from "../../shared/dom.js";
import { messageOf } from "../core/errors.js";

/** @import { Child } from "../../shared/dom.js" */

/** @typedef {{ fields: Child[], label: string, submit: () => unknown, beside?: Child }} FormOptions */

/** @param {FormOptions} options `label` is on the button that submits. */
export function formView({ fields, label, submit, beside }) {
  const problem = h("p", { class: "callout failed", role: "alert" });
  const submitButton = h("button", { class: "button primary" }, label);
  submitButton.onclick = (event) => void (event.detail > 1 && event.preventDefault());
  const form = h("form", { class: "form" }, ...fields, problem, h("footer", {}, beside, submitButton));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submitButton.ariaDisabled) return;
    submitButton.ariaDisabled = "true";
    setText(problem, "");
    try {
      await submit();
    } catch (error) {
      setText(problem, messageOf(error));
    } finally {
      submitButton.ariaDisabled = null;
    }
  };
  return form;
}

/**
 * Closes once `submit` has succeeded.
 * @param {string} title
 * @param {FormOptions} options
 */
export function openDialog(title, options) {
  const close = () => dialog.close();
  const form = formView({
    ...options,
    submit: async () => {
      await options.submit();
      close();
    },
    beside: h("button", { type: "button", class: "button", onclick: close }, "Cancel"),
  });
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), form);
  dialog.onclose = () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  };
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
}
