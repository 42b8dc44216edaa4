// The files of a message that is being written. Each is uploaded as soon as it is picked.

import { fill, h } from "../shared/dom.js";
import { remove, request } from "../core/api.js";
import { messageOf } from "../core/errors.js";
import { actingFor } from "../core/session.js";
import { store, stored, storeIfRoom } from "../core/storage.js";
import { iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Attachment } from "../types.js" */

/** @typedef {{ name?: string, part?: Attachment, done?: Promise<void> }} Upload */

/**
 * Names the mark of a file that only the message box which uploaded it knows. Only such a file is deleted with its
 * chip. The mark is in the storage, so that another tab can take it away.
 * @param {Attachment} part
 */
const unsharedMark = ({ file_id }) => `unshared/${file_id}`;

/** For files that a message, or another tab's draft, may hold from now on. @param {Attachment[]} parts */
export function keepFiles(parts) {
  for (const part of parts) store(unsharedMark(part), null);
}

/**
 * @param {import("../types.js").Owned} owner The thread's, since a message can hold only its owner's files.
 * @param {Attachment[]} earlier From a draft.
 * @param {() => void} changed
 */
export function uploadsView(owner, earlier, changed) {
  keepFiles(earlier);
  /** @type {Upload[]} */
  let uploads = earlier.map(uploadOf);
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
    if (!upload.part || !stored(unsharedMark(upload.part))) return;
    store(unsharedMark(upload.part), null);
    await remove(`files/${upload.part.file_id}`).catch(() => {});
  }

  /**
   * @param {Upload} upload
   * @param {File} file
   */
  async function transfer(upload, file) {
    try {
      upload.part = await actingFor(
        owner,
        (headers) => uploaded(file, headers),
        () => inline(file),
      );
    } catch (cause) {
      throw new Error(`${file.name} was not attached. ${messageOf(cause)}`, { cause });
    } finally {
      set(uploads.filter((other) => other !== upload || upload.part));
    }
  }

  return {
    element,
    isEmpty: () => uploads.length === 0,
    isBusy: () => uploads.some((upload) => !upload.part),
    parts: () => uploads.flatMap((upload) => upload.part ?? []),
    /** Rejects if one fails, so that a message does not go without its file. */
    finished: () => Promise.all(uploads.map((upload) => upload.done)),
    /** @param {Attachment[]} sent */
    forget: (sent) => set(uploads.filter(({ part }) => !part || !sent.includes(part))),
    /** @param {Attachment[]} unsent */
    restore: (unsent) => set([...unsent.map(uploadOf), ...uploads]),
    /** @param {File} file */
    add(file) {
      /** @type {Upload} */
      const upload = { name: file.name };
      set([...uploads, upload]);
      return (upload.done = transfer(upload, file));
    },
  };
}

/** @param {Attachment} part @returns {Upload} */
function uploadOf(part) {
  return { name: part.filename, part };
}

/** @param {string} mediaType */
function partType(mediaType) {
  return mediaType.startsWith("image/") ? "image" : "file";
}

/**
 * @param {File} file
 * @param {Record<string, string>} headers
 * @returns {Promise<Attachment>}
 */
async function uploaded(file, headers) {
  const body = new FormData();
  body.set("file", file);
  const response = await request("files", { method: "POST", body, headers });
  const { id, media_type } = await response.json();
  /** @type {Attachment} */
  const part = { type: partType(media_type), file_id: id, filename: file.name };
  storeIfRoom(unsharedMark(part), "true");
  return part;
}

/**
 * A part that carries the file's bytes, for a thread whose owner the caller cannot upload for.
 * @param {File} file
 * @returns {Promise<Attachment>}
 */
async function inline(file) {
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
  const url = String(reader.result);
  const media_type = file.type || "application/octet-stream";
  return {
    type: partType(media_type),
    media_type,
    data: url.slice(url.indexOf(",") + 1),
    filename: file.name,
  };
}
