// The agents that the caller may use.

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
  await list.refresh();
  const create = me.admin && h("a", { class: "button", href: "#/new-agent" }, icon("plus"), "New agent");
  return pageView("Agents", [create], list.element);
}

/** @param {Agent} agent */
function agentRow({ name, description, model, tools, subagents, version }) {
  const abilities = [...tools.map((tool) => tool.name), ...subagents].join(", ");
  return [
    h(
      "div",
      { class: "main" },
      h("a", { class: "title truncate", href: agentUrl(name) }, name),
      description && h("p", { dir: "auto" }, description),
      h("p", { class: "muted truncate" }, facts(model, abilities)),
    ),
    me.admin && h("span", { class: "badge" }, version === null ? "In the file" : `Version ${version}`),
  ];
}
