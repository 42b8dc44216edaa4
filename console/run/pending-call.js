// One call of a pause: an approval, or the result of a tool that a client runs.

import { h } from "../shared/dom.js";
import { parseObject } from "../core/api.js";
import { json } from "../core/format.js";
import { may } from "../core/session.js";
import { button } from "../ui/controls.js";
import { trackEdits } from "../ui/edits.js";
import { icon } from "../ui/icons.js";
import { argumentsView, editableJson } from "./arguments.js";

/** @import { Action, PendingAction } from "../types.js" */

/**
 * @param {PendingAction} pending
 * @param {object} options
 * @param {boolean} options.closed The caller may not answer it.
 * @param {boolean} options.alone Its pause has no other call.
 * @param {string} options.draft Names the draft of what is typed.
 * @param {() => unknown} onChoice
 */
export function callView(pending, { closed, alone, draft }, onChoice) {
  const { tool_call_id, tool_name, type, arguments: values, reason, expires_at } = pending;
  const approval = type === "approval";
  const mayEdit = approval && !closed && may("edit_arguments");
  const label = approval ? "Reason, if you deny" : "Result, or what went wrong";
  const note = h("textarea", {
    rows: approval ? 1 : 4,
    placeholder: label,
    "aria-label": label,
    dir: "auto",
  });
  const shown = argumentsView(values);
  const original = editableJson(values);
  const editor = h("textarea", {
    class: "mono",
    "aria-label": "Arguments",
    spellcheck: "false",
    hidden: true,
  });
  editor.value = original;
  const edit = button([icon("edit"), "Edit arguments"], () => (showEditor(), editor.focus()), "quiet");
  /** Whether it is approved, or has a result. @type {boolean | undefined} */
  let accepted;

  function showEditor() {
    editor.hidden = false;
    shown.remove();
    edit.remove();
  }

  const verb = alone ? "Send" : "Use";
  const choices = (approval ? ["Deny", "Approve"] : [`${verb} as error`, `${verb} as result`]).map(
    (text, index) => button(text, () => choose(index), index === 1 && alone ? "primary" : ""),
  );

  /** @param {number} chosen */
  function choose(chosen) {
    accepted = chosen === 1;
    if (!alone)
      for (const [index, choice] of choices.entries()) choice.ariaPressed = String(index === chosen);
    return onChoice();
  }

  /** @returns {Action} */
  function read() {
    if (!approval) return { tool_call_id, [accepted ? "result" : "error"]: note.value };
    if (!accepted) return { tool_call_id, approved: false, reason: note.value.trim() || undefined };
    const edited = parseObject(editor.value, `The arguments of ${tool_name}`);
    return { tool_call_id, approved: true, arguments: json(edited) === json(values) ? undefined : edited };
  }

  const need = !approval ? " waits for its result" : closed ? " needs approval" : " needs your approval";
  const title = h("h3", {}, h("code", {}, tool_name), h("span", { class: "need" }, need));
  const element = h(
    "div",
    { class: `action ${type}`, role: "group", "aria-label": tool_name },
    h("header", {}, title, mayEdit && edit),
    reason && h("p", { dir: "auto" }, reason),
    shown,
    mayEdit && editor,
    !closed && h("div", { class: "choices" }, note, ...choices),
  );
  const edits = trackEdits(element, draft, expires_at);
  edits.apply();
  // Arguments from a draft are the ones that would run, so they must be the ones in sight.
  if (editor.value !== original) showEditor();
  return { element, read, isChosen: () => accepted !== undefined, dropDraft: edits.clear };
}
