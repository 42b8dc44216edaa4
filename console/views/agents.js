// The agents that the caller may use, and for an admin those with a draft.

import { h } from "../shared/dom.js";
import { facts } from "../core/format.js";
import { agentUrl } from "../core/routes.js";
import { me } from "../core/session.js";
import { icon } from "../ui/icons.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";

/** @import { Agent } from "../types.js" */

/** @param {AbortSignal} signal */
export async function agentsView(signal) {
  const list = pagedList({
    path: "agents",
    key: (/** @type {Agent} */ agent) => agent.name,
    view: rowOf(agentRow),
    empty: () => "There is no agent that you may use.",
    signal,
  });
  const drafts = me.admin && (await draftsView(signal));
  await list.refresh();
  const create = me.admin && h("a", { class: "button", href: "#/new-agent" }, icon("plus"), "New agent");
  return pageView("Agents", [create], drafts, list.element);
}

/** An agent that has never been published is in no other list. @param {AbortSignal} signal */
async function draftsView(signal) {
  const list = pagedList({
    path: "agents",
    query: () => ({ drafts: "true" }),
    key: (/** @type {Agent} */ agent) => agent.name,
    view: rowOf(agentRow),
    empty: () => "",
    signal,
  });
  await list.refresh();
  if (!list.element.querySelector("li")) return;
  return h("div", { class: "stack" }, h("h2", {}, "Drafts"), list.element, h("h2", {}, "Published"));
}

/** @param {Agent} agent */
function agentRow({ name, description, model, tools, subagents, version, draft }) {
  const abilities = [...tools.map((tool) => tool.name), ...subagents].join(", ");
  const label = version === null ? "In the file" : `${draft ? "Draft" : "Version"} ${version}`;
  return [
    h(
      "div",
      { class: "main" },
      h("a", { class: "title truncate", href: agentUrl(name) }, name),
      description && h("p", { dir: "auto" }, description),
      h("p", { class: "muted truncate" }, facts(model, abilities)),
    ),
    me.admin && h("span", { class: draft ? "badge paused" : "badge" }, label),
  ];
}
