// The form that answers a paused run: approvals, and results of the tools that a client runs.

import { h } from "../shared/dom.js";
import { send } from "./api.js";
import { json } from "./format.js";

/** @import { Action, PendingAction } from "./types.js" */

/**
 * The server takes all of a pause's answers in one request, so they go when the last is given.
 * @param {string} runId
 * @param {PendingAction[]} pending
 */
export function actionsView(runId, pending) {
  /** @type {Map<string, Action>} */
  const answers = new Map();

  /** @param {Action} action */
  async function answer(action) {
    answers.set(action.tool_call_id, action);
    if (answers.size < pending.length) return;
    element.disabled = true;
    try {
      await send("POST", `runs/${runId}/actions`, { actions: [...answers.values()] });
    } catch (error) {
      element.disabled = false;
      throw error;
    }
  }

  const element = h(
    "fieldset",
    { class: "actions callout paused", "aria-label": "Pending actions" },
    ...pending.map((action) => actionView(action, answer)),
    pending.length > 1 &&
      h("p", { class: "muted" }, `The run goes on once all ${pending.length} are answered.`),
  );
  return element;
}

/**
 * @param {PendingAction} pending
 * @param {(action: Action) => unknown} answer
 */
function actionView({ tool_call_id, tool_name, type, arguments: values }, answer) {
  const approval = type === "approval";
  const label = approval ? "Reason, if you deny" : "Result, or what went wrong";
  const note = h("input", { placeholder: label, "aria-label": label });

  /**
   * @param {string} text
   * @param {string} style
   * @param {() => Omit<Action, "tool_call_id">} fields
   */
  function choice(text, style, fields) {
    const button = h("button", { class: `button ${style}` }, text);
    button.onclick = () => {
      for (const other of choices) other.ariaPressed = String(other === button);
      return answer({ tool_call_id, ...fields() });
    };
    return button;
  }

  /** @type {HTMLButtonElement[]} */
  const choices = approval
    ? [
        choice("Deny", "", () => ({ approved: false, reason: note.value || undefined })),
        choice("Approve", "primary", () => ({ approved: true })),
      ]
    : [
        choice("Send as error", "", () => ({ error: note.value })),
        choice("Send result", "primary", () => ({ result: note.value })),
      ];

  return h(
    "div",
    { class: "action", role: "group", "aria-label": tool_name },
    h("h3", {}, h("code", {}, tool_name), approval ? " needs your approval" : " waits for its result"),
    h("pre", { tabindex: 0 }, json(values)),
    h("div", { class: "choices" }, note, ...choices),
  );
}
