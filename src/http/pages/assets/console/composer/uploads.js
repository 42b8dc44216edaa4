// The files of a message that is being written. Each is uploaded as soon as it is picked.

import { fill, h } from "../../shared/dom.js";
import { remove, request } from "../core/api.js";
import { messageOf } from "../core/errors.js";
import { actingFor } from "../core/session.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Attachment } from "../types.js" */

/** @typedef {{ name?: string, part?: Attachment, done?: Promise<void> }} Upload */

/**
 * @param {string} owner The thread's, since a message can hold only its owner's files.
 * @param {Attachment[]} earlier From a draft.
 * @param {() => void} changed
 */
export function uploadsView(owner, earlier, changed) {
  /** @type {Upload[]} */
  let uploads = earlier.map((part) => ({ name: part.filename, part }));
  const element = h("div", { class: "chips" }, ...uploads.map(chip));

  /** @param {Upload[]} next */
  function set(next) {
    uploads = next;
    fill(element, ...uploads.map(chip));
    changed();
  }

  /** @param {Upload} upload */
  function chip(upload) {
    return h(
      "span",
      { class: "chip" },
      icon("file"),
      h("span", { class: "truncate" }, upload.name),
      !upload.part && h("span", { class: "muted" }, "Uploading…"),
      iconButton("close", `Remove ${upload.name}`, () => discard(upload)),
    );
  }

  /** @param {Upload} upload */
  async function discard(upload) {
    set(uploads.filter((other) => other !== upload));
    await upload.done;
    if (upload.part) await remove(`files/${upload.part.file_id}`).catch(() => {});
  }

  /**
   * @param {Upload} upload
   * @param {File} file
   */
  async function transfer(upload, file) {
    const body = new FormData();
    body.set("file", file);
    try {
      const response = await request("files", { method: "POST", body, headers: actingFor(owner) });
      const { id, media_type } = await response.json();
      const type = media_type.startsWith("image/") ? "image" : "file";
      upload.part = { type, file_id: id, filename: file.name };
    } catch (cause) {
      throw new Error(`${file.name} was not attached. ${messageOf(cause)}`, { cause });
    } finally {
      set(uploads.filter((other) => other !== upload || upload.part));
    }
  }

  return {
    element,
    isEmpty: () => uploads.length === 0,
    parts: () => uploads.flatMap((upload) => upload.part ?? []),
    /** Rejects if one fails, so that a message does not go without its file. */
    finished: () => Promise.all(uploads.map((upload) => upload.done)),
    /** @param {Attachment[]} sent */
    forget: (sent) => set(uploads.filter(({ part }) => !part || !sent.includes(part))),
    /** @param {File} file */
    add(file) {
      /** @type {Upload} */
      const upload = { name: file.name };
      set([...uploads, upload]);
      return (upload.done = transfer(upload, file));
    },
  };
}
