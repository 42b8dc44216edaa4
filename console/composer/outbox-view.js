// Shows the messages that are on their way, above the message box.

import { h, keyedList, setText } from "../shared/dom.js";
import { excerpt, facts } from "../core/format.js";
import { button } from "../ui/controls.js";

/** @import { Outbox, Outgoing } from "./outbox.js" */

/**
 * @param {Outbox} outbox
 * @param {{ retry: () => unknown, edit: (message: Outgoing) => unknown }} commands
 */
export function outboxView(outbox, { retry, edit }) {
  const element = h("ol", { class: "outbox", "aria-label": "Outgoing", "aria-live": "polite" });
  const show = keyedList(element, (/** @type {{ key: string, message: Outgoing }} */ { message }) => {
    const gist = facts(excerpt(message.text), ...message.files.map((file) => file.filename));
    const state = h("span", { class: "badge" });
    const retryButton = button("Send again", retry, "quiet");
    const editButton = button("Edit", () => edit(message), "quiet");
    return {
      element: h(
        "li",
        {},
        h("span", { class: "truncate", dir: "auto" }, gist),
        state,
        retryButton,
        editButton,
      ),
      update() {
        const isFirst = outbox.messages[0] === message;
        const hasFailed = isFirst && !outbox.isSending;
        setText(state, hasFailed ? "Sending failed" : isFirst ? "Sending…" : "Waiting");
        state.classList.toggle("failed", hasFailed);
        retryButton.hidden = !hasFailed;
        editButton.hidden = isFirst && outbox.isSending;
      },
    };
  });
  outbox.onchange = () => show(outbox.messages.map((message) => ({ key: message.idempotencyKey, message })));
  outbox.onchange();
  return element;
}
