// A tool call and its result, folded to one line.

import { fill, h, setText } from "../shared/dom.js";
import { attachmentView } from "./attachments.js";
import { argumentSummary, excerpt, json } from "./format.js";
import { icon } from "./icons.js";
import { runUrl } from "./routes.js";

/** @import { Activity, Entry } from "./conversation.js" */
/** @import { ToolCall } from "./types.js" */

/** @typedef {{ call: ToolCall, result?: Pick<Entry, "parts" | "content" | "is_error">, activity?: Activity }} ToolUse */

export function toolCallView() {
  const name = h("code", { class: "tool-name truncate" });
  const gist = h("span", { class: "gist muted truncate" });
  const childLink = h("a", { hidden: true }, "Open run");
  const badge = h("span");
  const input = h("pre", { tabindex: 0 });
  const inputSection = h("section", {}, h("h4", {}, "Arguments"), input);
  const output = h("section", { hidden: true });
  const summary = h("summary", {}, icon("chevron"), name, gist, childLink, badge);
  let settled = false;

  /** @param {ToolUse} use */
  function update({ call, result, activity }) {
    if (settled) return;
    setText(name, call.name);
    setText(input, call.raw_arguments ?? json(call.arguments));
    setText(gist, excerpt(activity?.progress ?? call.raw_arguments ?? argumentSummary(call.arguments)));
    childLink.hidden = !activity?.childRunId;
    if (activity?.childRunId) childLink.href = runUrl(activity.childRunId);

    const [tone, label] = stateOf(result, activity);
    badge.className = `badge ${tone}`;
    setText(badge, label);
    if (!result) return;
    settled = true;
    output.hidden = false;
    fill(
      output,
      h("h4", {}, result.is_error ? "Error" : "Result"),
      h("pre", { tabindex: 0 }, result.content),
      ...result.parts.map((part) => (part.type === "image" || part.type === "file") && attachmentView(part)),
    );
  }

  return { element: h("details", { class: "tool" }, summary, inputSection, output), update };
}

/**
 * @param {ToolUse["result"]} result
 * @param {Activity} [activity]
 */
function stateOf(result, activity) {
  if (result) return result.is_error ? ["failed", "Error"] : ["completed", "Done"];
  return activity ? ["running", "Running"] : ["queued", "Waiting"];
}
