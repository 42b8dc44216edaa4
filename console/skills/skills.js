// The skills that admins have stored.

import { h } from "../shared/dom.js";
import { download } from "../core/download.js";
import { facts } from "../core/format.js";
import { poll } from "../core/poll.js";
import { skillUrl } from "../core/routes.js";
import { iconButton } from "../ui/controls.js";
import { pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { uploadView } from "./upload.js";

/** @import { Skill } from "./types.js" */

/** @param {AbortSignal} signal */
export async function skillsView(signal) {
  const list = pagedList({
    path: "skills",
    key: (/** @type {Skill} */ skill) => skill.id,
    view: rowOf(skillRow),
    empty: () => "No skills have been uploaded. A skill teaches an agent one kind of task.",
    acts: true,
    signal,
  });
  const upload = uploadView({
    title: "Drop a new skill here",
    path: "skills",
    describe: (/** @type {Skill} */ { name }) =>
      `“${name}” is stored. An agent gets it by listing that name.`,
    changed: list.refresh,
    signal,
  });
  await list.refresh();
  poll(list.refreshInPlace, signal);
  return pageView("Skills", [], ...upload, list.element);
}

/** @param {Skill} skill */
function skillRow({ id, name, description, default_version, latest_version }) {
  const versions = facts(
    `Version ${default_version}`,
    latest_version !== default_version && `The latest is ${latest_version}`,
  );
  const save = () => download(`skills/${id}/content`, `${name}.zip`);
  return [
    h(
      "div",
      { class: "main" },
      h("a", { class: "title", href: skillUrl(id), dir: "auto" }, name),
      h("p", { class: "clamped", dir: "auto" }, description),
      h("p", { class: "muted" }, versions),
    ),
    h("div", { class: "buttons" }, iconButton("download", `Download ${name}`, save)),
  ];
}
