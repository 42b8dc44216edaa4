// What would break if an agent were deleted.

import { getAll } from "../core/api.js";
import { count, facts, inputSummary } from "../core/format.js";
import { me } from "../core/session.js";

/** @import { Agent, Schedule } from "../types.js" */

/** A browser cuts a long question short. */
const MAX_NAMED = 8;

/** The question to ask before deleting an agent, which names the agents and schedules that need it. @param {string} name */
export async function deletionWarning(name) {
  const limit = "200";
  /** @type {[Agent[], Agent[], Schedule[]]} */
  const [published, drafts, schedules] = await Promise.all([
    getAll("agents", { limit }),
    getAll("agents", { limit, drafts: "true" }),
    getAll("schedules", { limit }),
  ]);
  const callersAmong = (/** @type {Agent[]} */ agents) =>
    agents.filter((it) => it.name !== name && it.subagents.includes(name)).map((it) => it.name);
  const callers = callersAmong(published);
  const laterCallers = callersAmong(drafts).filter((caller) => !callers.includes(caller));
  const starters = schedules.filter(({ run, thread_id }) => (run.agent ?? (thread_id || "default")) === name);

  return [
    `Delete the agent “${name}”? Its runs that are under way go on.`,
    ...paragraph("These agents will lose it as a sub-agent:", [
      ...callers,
      ...laterCallers.map((caller) => `${caller} (its draft)`),
    ]),
    ...paragraph("These schedules start an agent of this name:", starters.map(scheduleName)),
  ].join("\n\n");
}

/** @param {Schedule & { tenant?: string }} schedule */
function scheduleName({ run, owner, tenant }) {
  const whose = [owner !== me.owner && `of ${owner}`, tenant && tenant !== me.tenant && `in ${tenant}`];
  return facts(`“${inputSummary(run.input ?? null)}”`, ...whose);
}

/**
 * @param {string} lead
 * @param {string[]} names
 */
function paragraph(lead, names) {
  if (names.length === 0) return [];
  const lines = names.slice(0, MAX_NAMED).map((name) => `• ${name}`);
  if (names.length > MAX_NAMED) lines.push(`and ${count(names.length - MAX_NAMED)} more`);
  return [[lead, ...lines].join("\n")];
}
