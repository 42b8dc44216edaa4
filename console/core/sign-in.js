// The dialog that asks for a key.

import { brand, h, setText } from "../shared/dom.js";
import { messageOf } from "./errors.js";
import { HOME } from "./routes.js";

/**
 * Stays open until `close` is called, and shows why `attempt` fails.
 * @param {{ reason?: string, key?: string | null, attempt: (key: string) => Promise<unknown> }} options
 */
export function signInDialog({ reason = "", key, attempt }) {
  const input = h("input", {
    type: "password",
    value: key,
    required: true,
    autofocus: true,
    autocomplete: "off",
    pattern: "\\s*[!-~]+\\s*",
    title: "A key has only ASCII letters, digits and punctuation.",
  });
  const problem = h("p", { class: "callout failed", role: "alert" }, reason);
  const submit = h("button", { class: "button primary" }, key ? "Try again" : "Continue");
  const form = h(
    "form",
    {},
    brand(HOME),
    h("h2", { id: "key-title" }, "This server needs a key"),
    h("p", { class: "muted" }, "Enter an API key or a JWT. It stays in this browser until you sign out."),
    problem,
    h("label", { class: "field" }, "API key", input),
    submit,
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    setText(problem, "");
    try {
      await attempt(input.value.trim());
    } catch (error) {
      setText(problem, messageOf(error));
      setText(submit, "Try again");
      submit.disabled = false;
      input.focus();
    }
  };

  const dialog = h("dialog", { class: "sign-in", "aria-labelledby": "key-title", closedby: "none" }, form);
  // For browsers that ignore `closedby`.
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  document.body.append(dialog);
  dialog.showModal();
  return { close: () => dialog.remove() };
}
