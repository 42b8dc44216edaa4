// An agent's versions, and the difference between any two of them.

import { fill, h } from "../shared/dom.js";
import { dateAndTime, facts, json } from "../core/format.js";
import { button, field } from "../ui/controls.js";
import { changesView } from "../ui/difference.js";
import { icon } from "../ui/icons.js";
import { pagedList, rowOf } from "../ui/paged-list.js";

/** @import { StoredAgent } from "../core/stored-agent.js" */
/** @import { AgentDefinition, AgentVersion } from "../types.js" */

/**
 * @param {StoredAgent} agent
 * @param {(definition: AgentDefinition) => unknown} restore
 * @param {AbortSignal} signal
 */
export function versionsView(agent, restore, signal) {
  /** Of the versions that have been read so far. @type {Map<number, AgentDefinition>} */
  const definitions = new Map();
  const [from, to] = [h("select", { onchange: compare }), h("select", { onchange: compare })];
  const changes = h("div");
  const comparison = h(
    "section",
    { class: "stack", "aria-label": "Changes" },
    h("h2", {}, "Changes"),
    h("div", { class: "pair" }, field("From version", from), field("To version", to)),
    changes,
  );
  const list = pagedList({
    path: `${agent.path}/versions`,
    key: (/** @type {AgentVersion} */ { version }) => String(version),
    view: rowOf(versionRow, ({ version }) => roleOf(version)),
    empty: () => "",
    signal,
  });

  /** @param {number} version */
  function roleOf(version) {
    if (version === agent.published?.value.version) return "Published";
    return version === agent.draft?.value.version ? "Draft" : "";
  }

  /** @param {AgentVersion} item */
  function versionRow({ version, created_at, definition, draft }) {
    offer(version, definition);
    const role = roleOf(version);
    const summary = h(
      "summary",
      {},
      icon("chevron"),
      h("strong", {}, `Version ${version}`),
      h("span", { class: "muted" }, facts(dateAndTime(created_at), draft && !role && "never published")),
      role && h("span", { class: `badge ${role === "Draft" ? "paused" : "completed"}` }, role),
    );
    const command =
      role !== "Draft" &&
      h(
        "p",
        { class: "restore" },
        button(`Restore version ${version}`, () => restore(definition)),
        h("span", { class: "muted" }, "Publishes it at once, in place of any draft."),
      );
    return [h("details", { class: "main version" }, summary, h("pre", {}, json(definition)), command)];
  }

  /**
   * Puts a version in both pickers, newest first.
   * @param {number} version
   * @param {AgentDefinition} definition
   */
  function offer(version, definition) {
    definitions.set(version, definition);
    for (const picker of [from, to]) {
      const next = [...picker.options].find((option) => Number(option.value) <= version);
      const option = Number(next?.value) === version && next ? next : h("option", { value: version });
      option.text = facts(String(version), roleOf(version));
      if (!option.parentNode) picker.add(option, next);
    }
  }

  function compare() {
    const [before, after] = [from, to].map((picker) => ({ ...definitions.get(Number(picker.value)) }));
    fill(changes, changesView(before, after, "These versions are the same."));
  }

  /** Also picks what is most likely wanted: what the draft would change, or else what the last version did. */
  async function refresh() {
    await list.refresh();
    const published = agent.published?.value;
    // After many drafts, it is not on the first page.
    if (published?.version && published.definition) offer(published.version, published.definition);
    to.value = String(agent.current?.version);
    if (agent.draft && published) from.value = String(published.version);
    else from.selectedIndex = Math.min(to.selectedIndex + 1, from.length - 1);
    comparison.hidden = definitions.size < 2;
    compare();
  }

  return {
    element: h("div", { class: "stack" }, comparison, h("h2", {}, "Versions"), list.element),
    refresh,
  };
}
