// Images, files and links. Nothing is loaded from an address that a message names.

import { h } from "../shared/dom.js";
import { icon } from "./icons.js";

/** @import { Attachment } from "./types.js" */

/**
 * @param {File} file
 * @returns {Promise<Attachment>}
 */
export function readAttachment(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.onload = () =>
      resolve({
        type: file.type.startsWith("image/") ? "image" : "file",
        media_type: file.type || "application/octet-stream",
        data: String(reader.result).split(",")[1],
        filename: file.name,
      });
    reader.readAsDataURL(file);
  });
}

/** @param {Attachment} attachment */
export function attachmentView({ type, media_type, data, url, filename }) {
  const name = filename ?? url ?? media_type ?? type;
  if (data && type === "image") {
    return h("img", { class: "image", src: `data:${media_type};base64,${data}`, alt: name });
  }
  const label = h("span", { class: "truncate" }, name);
  if (!data) return externalLink(url, icon("file"), label);
  const href = `data:application/octet-stream;base64,${data}`;
  return h("a", { class: "chip", href, download: filename ?? "attachment" }, icon("file"), label);
}

/**
 * A chip that links to `url` if that is a web address.
 * @param {string | null | undefined} url
 * @param {Node[]} content
 */
export function externalLink(url, ...content) {
  const href = /^https?:\/\//i.test(url ?? "") && url;
  return h("a", { class: "chip", href, title: url, target: "_blank", rel: "noreferrer" }, ...content);
}
