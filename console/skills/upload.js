// Where a skill's files are dropped, for a new skill or for a new version of one.

import { fill, h, setText } from "../shared/dom.js";
import { showError } from "../core/alerts.js";
import { request } from "../core/api.js";
import { mayHaveWorked, messageOf, unreachable } from "../core/errors.js";
import { capitalize } from "../core/format.js";
import { dropZone } from "../ui/drop-zone.js";

/** @import { Picked } from "../ui/drop-zone.js" */

/** The server passes these over. They can be large or secret, so they are not even sent. */
const LEFT_OUT = /(^|\/)(\.git\/|\.venv\/|\.env)/;

/**
 * @template T
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.path
 * @param {() => Record<string, string>} [options.fields] To send with the files.
 * @param {(stored: T) => string} options.describe Says what has been stored.
 * @param {() => Promise<unknown>} options.changed
 * @param {AbortSignal} options.signal
 */
export function uploadView({ title, path, fields = () => ({}), describe, changed, signal }) {
  const status = h("p", { class: "callout", role: "status" });
  const problem = h("p", { class: "callout failed", role: "alert" });
  let isBusy = false;

  /** @param {Picked[]} picked */
  async function take(picked) {
    if (isBusy) return setText(problem, "Another upload is under way. Add these files when it is done.");
    const files = picked.filter(({ path }) => !LEFT_OUT.test(path));
    if (files.length === 0) return setText(problem, "A skill needs a SKILL.md.");
    isBusy = true;
    fill(problem);
    setText(status, "Uploading…");
    try {
      setText(status, describe(await upload(path, files, fields())));
    } catch (error) {
      fill(status);
      return signal.aborted ? showError(failureOf(error)) : setText(problem, failureOf(error));
    } finally {
      isBusy = false;
    }
    await changed();
  }

  const hint = "A SKILL.md, a folder that has one, or a zip of that folder";
  return [dropZone({ title, hint, take, signal }), status, problem];
}

/**
 * @param {string} path
 * @param {Picked[]} files
 * @param {Record<string, string>} fields
 */
async function upload(path, files, fields) {
  const body = new FormData();
  for (const { path, file } of files) body.append("files", file, path);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return (await request(path, { method: "POST", body })).json().catch(unreachable);
}

/** The server's words name a field and a route, which the reader never saw. @param {unknown} error */
function failureOf(error) {
  const cause = messageOf(error)
    .replace(/^Files: /, "")
    .replace(/; send a new version to .*/, ". Open it to add a version.");
  const outcome = mayHaveWorked(error) ? "Check the list before you try again." : "Nothing was stored.";
  return `${capitalize(cause)} ${outcome}`;
}
