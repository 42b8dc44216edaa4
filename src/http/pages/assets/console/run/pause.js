// The forms that answer a pause: approvals, and results of the tools that a client runs.

import { h, keyedList, setText } from "../../shared/dom.js";
import { parseObject, send } from "../core/api.js";
import { sleep } from "../core/clock.js";
import { messageOf } from "../core/errors.js";
import { dateAndTime, fromNow, json } from "../core/format.js";
import { runUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, DOUBLE_PRESS_MS } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Action, PendingAction } from "../types.js" */

/** @typedef {{ key: string, runId: string, pending: PendingAction[] }} Pause */

/** When this page last sent an answer. */
let answeredAt = -Infinity;

/** One form for the run's own pause, or one for each of its paused sub-agents. @param {() => unknown} [answered] */
export function pausesView(answered) {
  const element = h("div", { class: "pauses" });
  const show = keyedList(element, (/** @type {Pause} */ pause) => pauseView(pause, answered));
  return {
    element,
    /**
     * @param {string} runId
     * @param {PendingAction[]} actions
     */
    update(runId, actions) {
      const groups = Map.groupBy(actions, (action) => `${action.run_id} ${action.expires_at}`);
      show([...groups].map(([key, pending]) => ({ key, runId, pending })));
    },
  };
}

/**
 * The server takes all of a pause's answers in one request. They are read from the form when it is sent.
 * @param {Pause} pause
 * @param {() => unknown} [answered]
 */
function pauseView({ runId, pending }, answered) {
  const [{ agent, run_id: childId, expires_at: expiry }] = pending;
  const closed = me.end_user && pending.some((action) => action.approver === "backend");
  const alone = pending.length === 1;
  const calls = pending.map((action) => callView(action, { closed, alone }, alone ? submit : offerToSend));
  const sendAll = !alone && !closed && button("Send answers", submit, "primary");
  const problem = h("p", { class: "callout failed", role: "alert" });
  const remaining = h("span", { class: "muted", title: dateAndTime(expiry) });
  const element = h(
    "fieldset",
    { class: "actions callout paused", "aria-label": "Pending actions" },
    childId && h("p", {}, "The sub-agent ", h("a", { href: runUrl(childId) }, agent), " is waiting."),
    ...calls.map((call) => call.element),
    problem,
    h("footer", {}, remaining, closed && "Only the operator can answer this.", sendAll),
  );

  function offerToSend() {
    if (sendAll) sendAll.disabled = !calls.every((call) => call.isChosen());
  }

  async function submit() {
    setText(problem, "");
    try {
      const actions = calls.map((call) => call.read());
      element.disabled = true;
      answeredAt = performance.now();
      await send("POST", `runs/${runId}/actions`, { actions });
      // Not at once, or a list would move the next form under a second press.
      sleep(2 * DOUBLE_PRESS_MS).then(answered);
    } catch (error) {
      element.disabled = false;
      setText(problem, messageOf(error));
    }
  }

  function countDown() {
    setText(remaining, `Expires ${fromNow(expiry)}`);
    sleep(1000).then(() => element.isConnected && countDown());
  }

  // A second press that was meant for the previous pause must not answer this one unseen.
  if (performance.now() - answeredAt < 2 * DOUBLE_PRESS_MS) {
    element.disabled = true;
    sleep(2 * DOUBLE_PRESS_MS).then(() => (element.disabled = false));
  }
  offerToSend();
  countDown();
  return { element };
}

/**
 * @param {PendingAction} pending
 * @param {{ closed: boolean, alone: boolean }} pause Whether the caller may not answer it, and it has no other call.
 * @param {() => unknown} onChoice
 */
function callView({ tool_call_id, tool_name, type, arguments: values }, { closed, alone }, onChoice) {
  const approval = type === "approval";
  const label = approval ? "Reason, if you deny" : "Result, or what went wrong";
  const note = h("textarea", {
    rows: approval ? 1 : 4,
    placeholder: label,
    "aria-label": label,
    dir: "auto",
  });
  const shown = h("pre", { tabindex: 0 }, json(values));
  const editor = h(
    "textarea",
    { class: "mono", "aria-label": "Arguments", spellcheck: "false" },
    json(values),
  );
  const edit = button([icon("edit"), "Edit arguments"], startEditing, "quiet");
  /** Whether it is approved, or has a result. @type {boolean | undefined} */
  let accepted;

  function startEditing() {
    shown.replaceWith(editor);
    edit.remove();
    editor.focus();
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
  const element = h(
    "div",
    { class: `action ${type}`, role: "group", "aria-label": tool_name },
    h("header", {}, h("h3", {}, h("code", {}, tool_name), need), approval && !closed && edit),
    shown,
    !closed && h("div", { class: "choices" }, note, ...choices),
  );
  return { element, read, isChosen: () => accepted !== undefined };
}
