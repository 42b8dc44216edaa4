// Says how a replay differs from its original: in its settings, and in what came of them.

import { fill, h } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { capitalize, sameJson } from "../core/format.js";
import { changesView } from "../ui/difference.js";
import { settingsOf } from "./settings.js";

/** @import { Turn } from "../chat/conversation.js" */
/** @import { Run } from "../types.js" */

/**
 * @param {Run[]} runs The original and its replay.
 * @param {Promise<Turn[]>} ended Resolves to their turns once both have ended.
 * @param {AbortSignal} signal
 */
export async function comparisonView(runs, ended, signal) {
  const settings = h("div");
  const results = h("div", {}, h("p", { class: "muted" }, "Shown when both runs have ended."));

  /** Resolves to whether the instructions of both were known. */
  async function showSettings() {
    const both = await persist(() => Promise.all(runs.map(settingsOf)), signal);
    const [before, after] = both.map(({ values }) => values);
    // Instructions that cannot be read have not been removed.
    const areKnown = before.instructions !== undefined && after.instructions !== undefined;
    if (!areKnown) before.instructions = after.instructions = undefined;
    const same = areKnown ? "The settings are the same." : "The settings that can be read are the same.";
    fill(settings, changesView(before, after, same));
    return areKnown;
  }

  /** @param {Turn[]} turns */
  function showResults(turns) {
    const [before, after] = turns.map(resultOf);
    const [sameCalls, sameAnswer] = [
      sameJson(before.tool_calls, after.tool_calls),
      before.answer === after.answer,
    ];
    const calls = before.tool_calls ? "The tool calls are the same." : "Neither called a tool.";
    const alike = [sameCalls && calls, sameAnswer && before.answer && "The answer is the same."];
    const remark = alike.filter(Boolean).join(" ");
    fill(
      results,
      changesView(before, after, remark),
      !sameJson(before, after) && remark && h("p", { class: "muted" }, remark),
    );
  }

  const isComplete = await showSettings();
  ended.then((turns) => {
    showResults(turns);
    // The replay may not have asked its model yet when the page was opened.
    if (!isComplete) return showSettings();
  });
  return h(
    "section",
    { class: "card differs", "aria-label": "What differs" },
    h("header", {}, h("h2", {}, "What differs"), h("span", { class: "muted" }, "− original, + replay")),
    h("div", {}, h("h3", {}, "Settings"), settings),
    h("div", {}, h("h3", {}, "Results"), results),
  );
}

/** @param {Turn} turn */
function resultOf({ status, entries }) {
  const answers = entries.filter((entry) => entry.role === "assistant");
  const calls = answers
    .flatMap((entry) => entry.parts)
    .flatMap((part) => (part.type === "tool_call" ? `${part.name} ${JSON.stringify(part.arguments)}` : []));
  return { status: capitalize(status), tool_calls: calls.join("\n"), answer: answers.at(-1)?.content ?? "" };
}
