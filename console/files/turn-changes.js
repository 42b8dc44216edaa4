// A turn in the list of changes. They are worked out when it is unfolded, since that takes several requests.

import { fill, h } from "../shared/dom.js";
import { messageOf } from "../core/errors.js";
import { capitalize, count, hasEnded, inputSummary } from "../core/format.js";
import { icon } from "../ui/icons.js";
import { changesOf } from "./changes.js";

/** @import { View } from "../shared/dom.js" */
/** @import { Run } from "../types.js" */
/** @import { Change } from "./changes.js" */
/** @import { Choice } from "./preview.js" */

/**
 * @param {Run} run
 * @param {(choice: Choice, opener: HTMLElement) => void} open
 * @returns {View<Run>}
 */
export function turnChangesView(run, open) {
  const summary = h(
    "summary",
    { class: "file-row" },
    icon("chevron"),
    h("span", { class: "truncate", dir: "auto" }, inputSummary(run.input)),
    h("small", { class: "muted" }, `Turn ${run.turn}`),
  );
  const list = h("ul", { class: "file-tree" });
  const details = h("details", { ontoggle: load }, summary, list);
  /** The run's status when its changes were read. @type {string | undefined} */
  let readAt;

  async function load() {
    const { status } = run;
    if (!details.open || readAt === status) return;
    readAt = status;
    if (!list.firstChild) fill(list, remark("Comparing…"));
    try {
      const { changes, uncompared } = await changesOf(run);
      if (readAt !== status) return;
      fill(
        list,
        ...changes.map(changeRow),
        changes.length + uncompared === 0 && remark("No file was changed."),
        uncompared > 0 && remark(`Files that kept their size and were not compared: ${count(uncompared)}.`),
        !hasEnded(status) && remark("This turn has not ended yet."),
      );
    } catch (error) {
      fill(list, remark(messageOf(error)));
      // Unfolding it again is another try.
      details.addEventListener("toggle", () => (readAt = undefined), { once: true });
    }
  }

  /** @param {Change} change */
  function changeRow({ kind, entry, snapshot }) {
    const row = h(
      "button",
      { class: "file-row", title: entry.path },
      h("span", { class: "truncate", dir: "auto" }, entry.path),
      h("small", { class: `badge file-${kind}` }, capitalize(kind)),
    );
    const version = `${kind === "removed" ? "Before" : "After"} turn ${run.turn}`;
    row.onclick = () => open({ entry, snapshot, version }, row);
    return h("li", {}, row);
  }

  return {
    element: h("li", {}, details),
    update(latest) {
      run = latest;
      load();
    },
  };
}

/** @param {string} text */
function remark(text) {
  return h("li", { class: "muted remark" }, text);
}
