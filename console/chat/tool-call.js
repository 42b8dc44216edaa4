// A tool call and its result, folded to one line.

import { fill, h, setText } from "../shared/dom.js";
import { argumentSummary, excerpt, json, personName } from "../core/format.js";
import { runUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { loadedSkill } from "../run/skills.js";
import { icon } from "../ui/icons.js";
import { attachmentView } from "./attachments.js";
import { outputsView } from "./outputs.js";

/** @import { ToolCall } from "../types.js" */
/** @import { Activity, Entry } from "./conversation.js" */

/** @typedef {{ call: ToolCall, result?: Entry, activity?: Activity }} ToolUse */

/** A stored result has no code, so these go by the words that the model was told. */
const DENIED = /^Error: the user denied this call(?:: (.*))?$/s;
const EXPIRED = /^Error: nobody answered in time/;

export function toolCallView() {
  const name = h("code", { class: "tool-name truncate" });
  const gist = h("span", { class: "gist muted truncate" });
  const childLink = h("a", { hidden: true }, "Open run");
  const badge = h("span");
  const heading = h("h4");
  const input = h("pre", { tabindex: 0 });
  const printed = h("pre", { tabindex: 0 });
  const output = h("section", { hidden: true }, h("h4", {}, "Output so far"), printed);
  const summary = h("summary", {}, icon("chevron"), name, gist, childLink, badge);
  const details = h("details", { class: "tool" }, summary, h("section", {}, heading, input), output);
  const byline = h("p", { class: "byline", dir: "auto" });
  const element = h("div", { class: "tool-use" }, details, byline);
  let settled = false;

  /** @param {ToolUse} use */
  function update({ call, result, activity }) {
    if (activity?.childRunId && childLink.hidden)
      Object.assign(childLink, { hidden: false, href: runUrl(activity.childRunId) });
    // In the history, a call's events are read after its result.
    const { tone, label, title, text } = stateOf(result, activity);
    badge.className = `badge ${tone}`;
    setText(badge, label);
    const { answered_by: who, approved } = activity?.answer ?? {};
    const verb = approved == null ? "Answered" : approved ? "Approved" : "Denied";
    if (who === me.owner) byline.dataset.own = `${verb} by you`;
    else if (who) setText(byline, `${verb} by ${personName(who)}`);
    if (settled) return;

    const edited = result?.edited_arguments ?? activity?.editedArguments;
    const values = edited ?? call.arguments;
    const soFar = result ? "" : asOnScreen(activity?.printed ?? "");
    const progress = result ? undefined : (activity?.progress ?? lastLine(soFar));
    const skill = loadedSkill(call.name, values);
    setText(name, skill ? "Skill" : call.name);
    setText(heading, edited ? "Arguments, as edited at the approval" : "Arguments");
    setText(input, call.raw_arguments ?? json(values));
    setText(gist, excerpt(skill ?? progress ?? call.raw_arguments ?? argumentSummary(values)));

    if (!result) {
      output.hidden = !activity?.printed;
      setText(printed, soFar);
      return;
    }
    settled = true;
    output.hidden = !title;
    fill(
      output,
      h("h4", {}, title),
      h("pre", { tabindex: 0 }, call.name === "bash" ? asOnScreen(text ?? "") : text),
      ...result.parts.map((part) => (part.type === "image" || part.type === "file") && attachmentView(part)),
    );
    // They are for the user, so they stay in sight while the call is folded.
    if (result.files) element.append(outputsView(result.files));
  }

  return { element, update };
}

/** Without the codes for colours, and with only the last state of a line that was written over. @param {string} printed */
function asOnScreen(printed) {
  // eslint-disable-next-line no-control-regex
  const lines = printed.replace(/\x1b\[[\d;?]*[a-zA-Z]/g, "").split("\n");
  return lines.map((line) => line.split("\r").findLast(Boolean) ?? "").join("\n");
}

/** @param {string} text */
function lastLine(text) {
  return text.split("\n").findLast((line) => line.trim());
}

/**
 * @param {Entry} [result]
 * @param {Activity} [activity]
 * @returns {{ tone: string, label: string, title?: string, text?: string }}
 */
function stateOf(result, activity) {
  if (!result) return activity ? { tone: "running", label: "Running" } : { tone: "queued", label: "Waiting" };
  const text = result.content ?? "";
  if (!result.is_error) return { tone: "completed", label: "Done", title: "Result", text };
  const denial = DENIED.exec(text);
  if (denial) return { tone: "cancelled", label: "Denied", title: denial[1] && "Reason", text: denial[1] };
  if (EXPIRED.test(text)) return { tone: "cancelled", label: "Expired" };
  const [tone, label] = activity?.isBlocked ? ["cancelled", "Blocked"] : ["failed", "Error"];
  return { tone, label, title: "Error", text: text.replace(/^Error: /, "") };
}
