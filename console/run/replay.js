// Starts a replay, and shows it beside its original.

import { fill, h, keyedList, oncePerFrame } from "../shared/dom.js";
import { Conversation } from "../chat/conversation.js";
import { turnView } from "../chat/turn.js";
import { persist } from "../core/alerts.js";
import { get } from "../core/api.js";
import { create } from "../core/creation.js";
import { cost, count, duration, facts, orDash } from "../core/format.js";
import { replayUrl } from "../core/routes.js";
import { may } from "../core/session.js";
import { follow } from "../core/stream.js";
import { button, checkField, field } from "../ui/controls.js";
import { openDialog } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { figuresView, pageView } from "../ui/page.js";
import { comparisonView } from "./comparison.js";
import { settingsOf } from "./settings.js";
import { Trace } from "./spans.js";

/** @import { Turn } from "../chat/conversation.js" */
/** @import { Run } from "../types.js" */

const AS_SENT =
  "As the model got them. If you edit them, remove any text on tools, skills or notes, which the server adds.";

/** @param {Run} run */
export async function askForReplay(run) {
  const address = location.hash;
  const { values, isFromRequest } = await settingsOf(run);
  if (location.hash !== address) return;
  const model = h("input", { placeholder: run.model, spellcheck: "false" });
  const placeholder = values.instructions === undefined ? "As in the original" : "None";
  const instructions = h("textarea", { rows: 5, placeholder, dir: "auto" }, values.instructions);
  const unedited = instructions.value;
  const version = h("input", { type: "number", min: 1, placeholder: run.agent_version });
  const live = h("input", { type: "checkbox" });
  openDialog("Replay this run", {
    draft: `replay ${run.id}`,
    fields: [
      h(
        "p",
        { class: "muted" },
        "The turn runs again on a copy of the thread. Tool calls get the original's results.",
      ),
      may("model") && field("Model", model),
      may("instructions") &&
        field("Instructions", instructions, isFromRequest && unedited ? AS_SENT : undefined),
      may("agent_version") && run.agent_version !== null && field("Agent version", version),
      checkField("Really call the tools", live),
    ],
    label: "Replay",
    async submit() {
      /** @type {Run} */
      const replay = await create(`runs/${run.id}/replay`, {
        model: model.value.trim() || undefined,
        // Left alone, they must not override those of another version.
        instructions: instructions.value === unedited ? undefined : instructions.value,
        agent_version: version.valueAsNumber || undefined,
        tools: live.checked ? "live" : undefined,
        background: true,
      });
      location.hash = replayUrl(replay.id);
    },
  });
}

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function replayView(signal, id) {
  /** @type {Run} */
  const replay = await persist(() => get(`runs/${id}`), signal);
  if (!replay.replay_of) throw new Error("That run is not a replay.");
  /** @type {Run} */
  const original = await persist(() => get(`runs/${replay.replay_of}`), signal);
  const sides = [sideView("Original", original, signal), sideView("Replay", replay, signal)];
  const ended = Promise.all(sides.map((side) => side.ended));
  return pageView(
    "Replay",
    [button([icon("repeat"), "Replay again"], () => askForReplay(original), "quiet")],
    await comparisonView([original, replay], ended, signal),
    h("div", { class: "compare" }, ...sides.map((side) => side.element)),
  );
}

/**
 * @param {string} name
 * @param {Run} run
 * @param {AbortSignal} closed
 */
function sideView(name, run, closed) {
  const [conversation, trace] = [new Conversation(0), new Trace()];
  const [figures, turns] = [h("div"), h("div")];
  const showTurns = keyedList(turns, () => turnView());

  const draw = oncePerFrame(() => {
    showTurns(conversation.turnsInContext);
    const values = {
      Duration: duration(trace.elapsed),
      "Tokens in": orDash(trace.total("prompt_tokens"), count),
      "Tokens out": orDash(trace.total("completion_tokens"), count),
      Cost: orDash(trace.total("cost_usd"), cost),
    };
    fill(figures, figuresView(values));
  });

  /** @type {PromiseWithResolvers<Turn>} */
  const { promise: ended, resolve } = Promise.withResolvers();
  const following = new AbortController();
  const signal = AbortSignal.any([closed, following.signal]);
  follow({ path: `runs/${run.id}/events`, threadId: run.thread_id, signal }, (event) => {
    conversation.apply(event);
    trace.apply(event);
    draw();
    if (event.kind !== "execution_complete") return;
    following.abort();
    resolve(conversation.turns[0]);
  });

  const settings = facts(run.agent, run.agent_version !== null && `version ${run.agent_version}`, run.model);
  const header = h("header", {}, h("h2", {}, name), h("span", { class: "muted truncate" }, settings));
  return { element: h("section", { "aria-label": name }, header, figures, turns), ended };
}
