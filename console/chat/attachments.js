// Images, files and links. Nothing is loaded from an address that a message names.

import { h } from "../shared/dom.js";
import { request } from "../core/api.js";
import { sleep } from "../core/clock.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** @import { Attachment } from "../types.js" */

/** @param {Attachment} attachment */
export function attachmentView({ type, media_type, data, url, file_id, filename }) {
  const name = filename ?? url ?? media_type ?? type;
  const label = h("span", { class: "truncate" }, name);
  if (file_id) {
    const chip = button([icon("file"), label], () => download(file_id, name), "chip");
    return type === "image" ? storedImage(file_id, name, chip) : chip;
  }
  if (!data) return externalLink(url, icon("file"), label);
  if (type === "image")
    return h("img", { class: "image", src: `data:${media_type};base64,${data}`, alt: name });
  const href = `data:application/octet-stream;base64,${data}`;
  return h("a", { class: "chip", href, download: filename ?? "attachment" }, icon("file"), label);
}

/**
 * An address for a file's bytes, which an element cannot fetch by itself, since that takes the key.
 * They get a type that a browser never runs.
 * @param {string} id
 */
export async function contentUrl(id) {
  const bytes = await (await request(`files/${id}/content`)).blob();
  const url = URL.createObjectURL(bytes.slice(0, bytes.size, "application/octet-stream"));
  sleep(60_000).then(() => URL.revokeObjectURL(url));
  return url;
}

/**
 * @param {string} id
 * @param {string} name
 */
async function download(id, name) {
  h("a", { href: await contentUrl(id), download: name }).click();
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
