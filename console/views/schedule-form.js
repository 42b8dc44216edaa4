// The dialog that makes or changes a schedule.

import { h } from "../shared/dom.js";
import { agentPicker } from "../core/agents.js";
import { getVersioned, ifMatch, send } from "../core/api.js";
import { creator } from "../core/creation.js";
import { hasCode, sentence } from "../core/errors.js";
import { me } from "../core/session.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { timingFields } from "./schedule-timing.js";

/** @import { Versioned } from "../core/api.js" */
/** @import { Schedule } from "../types.js" */
/** @import { Content } from "../ui/form.js" */

/** @param {() => unknown} saved */
export function newSchedule(saved) {
  const { fields, read } = scheduleFields();
  const save = creator("schedules");
  openDialog("New schedule", {
    draft: "new schedule",
    fields,
    label: "Save",
    async submit() {
      await save(read());
      saved();
    },
  });
}

/**
 * @param {string} id
 * @param {() => unknown} saved
 */
export async function editSchedule(id, saved) {
  /** Reads the schedule itself, since a list may be stale and has no ETags. @returns {Promise<Content>} */
  async function load() {
    /** @type {Versioned<Schedule>} */
    const { value: old, etag } = await getVersioned(`schedules/${id}`);
    const { fields, read } = scheduleFields(old);
    return {
      fields,
      async submit() {
        await send("PATCH", `schedules/${id}`, read(), ifMatch(etag)).catch((error) => {
          if (!hasCode(error, "forbidden") || !old.by_end_user || me.end_user) throw error;
          throw new Error(`This schedule is held to the rights of ${old.owner}. ${sentence(error.original)}`);
        });
        saved();
      },
    };
  }
  openDialog("Edit the schedule", {
    ...(await load()),
    draft: `schedule ${id}`,
    label: "Save",
    reload: load,
  });
}

/** @param {Schedule} [old] */
function scheduleFields(old) {
  const oldInput = old?.run.input ?? "";
  // A message with attachments cannot be shown in a text box, and stays as it is.
  const message = typeof oldInput === "string" && h("textarea", { rows: 3, dir: "auto" }, oldInput);
  const shownMessage = message && message.value;
  const oldAgent = old && (old.run.agent ?? "default");
  const agent = agentPicker(oldAgent);
  const timing = timingFields(old);

  /** The server replaces `run` whole, so a changed one has all the fields that the form does not show. */
  function readRun() {
    const isNewMessage = message && (!old || message.value !== shownMessage);
    const isNewAgent = agent.value !== oldAgent;
    if (!isNewMessage && !isNewAgent) return undefined;
    if (isNewMessage && !message.value.trim()) throw new Error("Write the message that the agent is to get.");

    const run = { ...old?.run };
    if (isNewMessage) run.input = message.value;
    // A pinned version is a version of the former agent.
    if (isNewAgent) Object.assign(run, { agent: agent.value, agent_version: undefined });
    // The server keeps an end user's context, and takes a key's from the request.
    run.context = old?.by_end_user ? undefined : (run.context ?? old?.context ?? undefined);
    return run;
  }

  const choices = h("div", { class: "pair" }, field("Agent", agent), timing.choice);
  return {
    fields: [message && field("Message", message), choices, ...timing.details],
    read: () => ({ run: readRun(), ...timing.read() }),
  };
}
