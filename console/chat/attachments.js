// Images, files and links. Nothing is loaded from an address that a message names.

import { h } from "../shared/dom.js";
import { download, inertUrl, readBytes } from "../core/download.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Attachment } from "../types.js" */

/** @param {Attachment} attachment */
export function attachmentView({ type, media_type, data, url, file_id, filename }) {
  const name = filename ?? url ?? media_type ?? type;
  const label = h("span", { class: "truncate" }, name);
  if (file_id) {
    const chip = button([icon("file"), label], () => download(`files/${file_id}/content`, name), "chip");
    return type === "image" ? storedImage(file_id, name, chip) : chip;
  }
  if (!data) return externalLink(url, icon("file"), label);
  if (type === "image")
    return h("img", { class: "image", src: `data:${media_type};base64,${data}`, alt: name });
  const href = `data:application/octet-stream;base64,${data}`;
  return h("a", { class: "chip", href, download: filename ?? "attachment" }, icon("file"), label);
}

/** An address for a stored file's bytes. @param {string} id */
export async function contentUrl(id) {
  return inertUrl(await readBytes(`files/${id}/content`));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {HTMLElement} chip Stays if the file is gone, or is no picture that the browser knows.
 */
function storedImage(id, name, chip) {
  const image = h("img", { class: "image", alt: name });
  image.onload = () => chip.replaceWith(image);
  contentUrl(id).then(
    (url) => (image.src = url),
    () => {},
  );
  return h("div", {}, chip);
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
