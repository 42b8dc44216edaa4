// Puts hooks' verdicts in words. An end user is told what was done to their chat, and nothing of the machinery.

import { facts } from "../core/format.js";
import { me } from "../core/session.js";

/** @import { Verdict } from "../types.js" */

const SUBJECTS = { input: "A message", tool_call: "A call", tool_result: "A result", output: "An answer" };
const OUTCOMES = { allow: "allowed", replace: "changed", block: "blocked", ask: "held for approval" };

/** @param {Verdict} verdict */
export function concernsReader({ action }) {
  return !me.end_user || action !== "allow";
}

/** @param {Verdict} verdict */
export function checkName({ hook }) {
  return me.end_user ? "Check" : hook;
}

/** @param {Verdict} verdict */
export function describeVerdict({ point, action, reason, error }) {
  const failure = error && (me.end_user ? "The check could not be made" : `The hook failed: ${error}`);
  return facts(`${SUBJECTS[point]} was ${OUTCOMES[action]}`, reason, failure);
}

/** As in "2 allowed, 1 blocked". @param {Verdict[]} verdicts */
export function tally(verdicts) {
  const groups = Map.groupBy(verdicts, ({ action }) => OUTCOMES[action]);
  return [...groups].map(([outcome, { length }]) => `${length} ${outcome}`).join(", ");
}
