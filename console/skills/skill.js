// One skill and its versions. New runs get the default one.

import { h, setText } from "../shared/dom.js";
import { persist } from "../core/alerts.js";
import { get, remove, send } from "../core/api.js";
import { download } from "../core/download.js";
import { dateAndTime, fromSeconds } from "../core/format.js";
import { poll } from "../core/poll.js";
import { SKILLS } from "../core/routes.js";
import { button, checkField, iconButton } from "../ui/controls.js";
import { backLink, pageView } from "../ui/page.js";
import { pagedList, rowOf } from "../ui/paged-list.js";
import { uploadView } from "./upload.js";

/** @import { Skill, SkillVersion } from "./types.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export async function skillView(signal, id) {
  const path = `skills/${id}`;
  /** @type {Skill} */
  let skill = await persist(() => get(path), signal);
  const description = h("p", { dir: "auto" }, skill.description);
  const title = h("h2", { tabindex: -1 }, "Versions");
  const makesDefault = h("input", { type: "checkbox", checked: true });
  const versions = pagedList({
    path: `${path}/versions`,
    key: (/** @type {SkillVersion} */ { version }) => version,
    view: rowOf(versionRow, ({ version }) => String(version === skill.default_version)),
    empty: () => "",
    acts: true,
    signal,
  });
  const upload = uploadView({
    title: "Drop a new version here",
    path: `${path}/versions`,
    fields: () => ({ default: String(makesDefault.checked) }),
    describe: (/** @type {SkillVersion} */ { version }) => `Version ${version} is stored.`,
    changed: () => readSkill().then(versions.refresh),
    signal,
  });

  async function readSkill() {
    skill = await get(path);
    setText(description, skill.description);
  }

  /** The button that was pressed is gone, and must not take the focus with it. */
  async function showChange() {
    await readSkill();
    await versions.refresh();
    title.focus({ preventScroll: true });
  }

  /** @param {SkillVersion} item */
  function versionRow({ version, description, created_at }) {
    const isDefault = version === skill.default_version;
    const versionPath = `${path}/versions/${version}`;
    const makeDefault = () => send("POST", path, { default_version: version }).then(showChange);
    const save = () => download(`${versionPath}/content`, `${skill.name}-${version}.zip`);
    const erase = () =>
      confirm(`Delete version ${version} of “${skill.name}”?`) && remove(versionPath).then(showChange);
    const badge = isDefault && h("span", { class: "badge completed" }, "Default");
    return [
      h(
        "div",
        { class: "main" },
        h("p", { class: "title" }, `Version ${version} `, badge),
        h("p", { class: "clamped", dir: "auto" }, description),
        h("p", { class: "muted" }, dateAndTime(fromSeconds(created_at))),
      ),
      h(
        "div",
        { class: "buttons" },
        !isDefault && button("Make default", makeDefault, "quiet"),
        !isDefault && iconButton("trash", `Delete version ${version}`, erase),
        iconButton("download", `Download version ${version}`, save),
      ),
    ];
  }

  async function eraseSkill() {
    const question = `Delete “${skill.name}” with all its versions? Agents that list it will run without it.`;
    if (!confirm(question)) return;
    await remove(path);
    location.hash = SKILLS;
  }

  await versions.refresh();
  poll(() => readSkill().then(versions.refreshInPlace), signal);
  return pageView(
    skill.name,
    [backLink(SKILLS, "Skills"), iconButton("trash", "Delete skill", eraseSkill)],
    description,
    title,
    checkField("Make a new version the default, which new runs get", makesDefault),
    ...upload,
    versions.element,
  );
}
