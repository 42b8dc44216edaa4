// The form that answers a pause. When the pause is over, the form keeps its place and says how it ended.

import { h, setText } from "../shared/dom.js";
import { send } from "../core/api.js";
import { sleep } from "../core/clock.js";
import { hasCode, messageOf } from "../core/errors.js";
import { dateAndTime, fromNow } from "../core/format.js";
import { runUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { button, DOUBLE_PRESS_MS } from "../ui/controls.js";
import { forgetPlaces } from "../ui/misclicks.js";
import { describe, endedAs, outcomeOf, UNKNOWN } from "./pause-outcome.js";
import { callView } from "./pending-call.js";
import { questionView } from "./pending-question.js";

/** @import { Action, PendingAction } from "../types.js" */

/**
 * A pause ends by the reader's answer, by another answer than theirs, or with none.
 * @typedef {"own" | "other" | "none"} Ending
 */

/** When this page last sent an answer. */
let answeredAt = -Infinity;

/**
 * Tells one pause from another, also from the next of the same run.
 * @param {string} runId
 * @param {PendingAction} [action] Any of its actions.
 */
export function pauseKey(runId, action) {
  return `${action?.run_id ?? runId} ${action?.expires_at}`;
}

/** For a chat: one form for the run's own pause, or one for each of its paused sub-agents. */
export function pausesView() {
  const element = h("div", { class: "pauses" });
  /** @type {Map<string, ReturnType<typeof pauseView>>} */
  const open = new Map();
  return {
    element,
    /**
     * @param {string} runId
     * @param {PendingAction[]} actions
     */
    update(runId, actions) {
      const groups = Map.groupBy(actions, (action) => pauseKey(runId, action));
      for (const [key, view] of open) {
        if (groups.has(key)) continue;
        open.delete(key);
        view.end().then((ending) => {
          // The chat itself shows the reader's own answer, a cancel and an expiry.
          if (ending === "own" || (ending === "none" && open.size === 0)) view.element.remove();
          if (ending === "own") forgetPlaces();
        });
      }
      for (const [key, pending] of groups) {
        if (open.has(key)) continue;
        const view = pauseView(runId, pending);
        open.set(key, view);
        element.append(view.element);
      }
    },
  };
}

/**
 * The server takes all of a pause's answers in one request. They are read from the form when it is sent.
 * @param {string} runId
 * @param {PendingAction[]} pending
 * @param {() => unknown} [answered]
 */
export function pauseView(runId, pending, answered) {
  const [{ agent, run_id: childId, expires_at: expiry }] = pending;
  const key = pauseKey(runId, pending[0]);
  const closed = pending.some(
    ({ approver }) =>
      (approver === "backend" && (me.end_user || me.tenant)) || (approver === "tenant_admin" && !me.admin),
  );
  const alone = pending.length === 1;
  const onChoice = alone ? submit : offerToSend;
  const calls = pending.map((action, index) => {
    const view = action.type === "authorization" || action.type === "elicitation" ? questionView : callView;
    return view(action, { closed, alone, draft: `pause ${key} ${index}` }, onChoice);
  });
  const sendAll = !alone && !closed && button("Send answers", submit, "primary");
  const problem = h("p", { class: "callout failed", role: "alert" });
  const remaining = h("span", { class: "muted need", title: dateAndTime(expiry) });
  const outcome = h("strong", { class: "outcome", role: "status" });
  const approver = pending[0].approver === "tenant_admin" ? "an admin" : "the operator";
  const operator = closed && h("span", { class: "need" }, `Only ${approver} can answer this.`);
  const element = h(
    "fieldset",
    { class: "actions callout paused", "aria-label": "Pending actions", "data-subject": key },
    childId && h("p", {}, "The sub-agent ", h("a", { href: runUrl(childId) }, agent), " is waiting."),
    ...calls.map((call) => call.element),
    problem,
    h("footer", {}, outcome, remaining, operator, sendAll),
  );

  /** The reader's latest answer. @type {{ actions: Action[], isAccepted: Promise<boolean> } | undefined} */
  let attempt;
  /** Set once the pause is known to be over. @type {Promise<Ending> | undefined} */
  let ending;

  function offerToSend() {
    if (sendAll) sendAll.disabled = !calls.every((call) => call.isChosen());
  }

  async function submit() {
    setText(problem, "");
    try {
      const actions = calls.map((call) => call.read());
      element.disabled = true;
      answeredAt = performance.now();
      const request = send("POST", `runs/${runId}/actions`, { actions });
      attempt = { actions, isAccepted: request.then(Boolean, () => false) };
      await request;
    } catch (error) {
      if (!ending && !hasCode(error, "not_paused")) {
        element.disabled = false;
        return setText(problem, messageOf(error));
      }
    }
    end();
    await answered?.();
  }

  /** Closes the form, and finds out how its pause ended. */
  function end() {
    return (ending ??= showOutcome());
  }

  /** @returns {Promise<Ending>} */
  async function showOutcome() {
    element.style.minHeight = `${element.getBoundingClientRect().height}px`;
    element.disabled = true;
    element.classList.replace("paused", "ended");
    element.ariaLabel = "Past actions";
    setText(problem, "");
    for (const call of calls) call.dropDraft();
    if (attempt && (await attempt.isAccepted)) {
      const answers = attempt.actions.map((action) => ({ ...action, answered_by: "you" }));
      setText(outcome, describe(answers, pending));
      return "own";
    }

    setText(outcome, UNKNOWN.text);
    const result = await outcomeOf(childId ?? runId, pending);
    const isUnused = attempt !== undefined && !endedAs(result, attempt.actions);
    element.classList.toggle("failed", isUnused);
    setText(outcome, isUnused ? `Your answer came too late. ${result.text}` : result.text);
    // A sign-in is answered in another tab, and not by this form.
    const isSignIn = pending.every(({ type }) => type === "authorization");
    if (isSignIn && !isUnused && result.answers?.every((it) => it.answered_by === me.owner)) return "own";
    return isUnused || result.answers ? "other" : "none";
  }

  function countDown() {
    setText(remaining, `Expires ${fromNow(expiry)}`);
    sleep(1000).then(() => element.isConnected && !ending && countDown());
  }

  // A second press that was meant for the previous pause must not answer this one unseen.
  if (performance.now() - answeredAt < 2 * DOUBLE_PRESS_MS) {
    element.disabled = true;
    sleep(2 * DOUBLE_PRESS_MS).then(() => (element.disabled = ending !== undefined));
  }
  offerToSend();
  countDown();
  return { element, end };
}
