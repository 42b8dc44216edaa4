// The files that a call has handed to the user. Each can be downloaded, and a picture is shown too.

import { h } from "../shared/dom.js";
import { request } from "../core/api.js";
import { attachmentView, contentUrl } from "./attachments.js";

/** @import { OutputFile } from "../types.js" */

/** A larger picture is not fetched unasked. */
const MOST_PICTURE_BYTES = 10 * 1024 * 1024;
/** The longer side of a drawing, in pixels: sharp at the chat's width on a dense screen. */
const DRAWING_SIZE = 1600;

/** @param {OutputFile[]} files */
export function outputsView(files) {
  return h("div", { class: "outputs" }, ...files.map(outputView));
}

/** @param {OutputFile} file */
function outputView(file) {
  const { id, filename, media_type, size } = file;
  const element = h("figure", {}, attachmentView({ type: "file", file_id: id, filename }));
  const isDrawing = media_type === "image/svg+xml" || /\.svg$/i.test(filename);
  if (size <= MOST_PICTURE_BYTES && (isDrawing || media_type.startsWith("image/")))
    (isDrawing ? drawing(file) : bitmap(file)).then(
      (picture) => element.prepend(picture),
      // The file may be gone, or be no picture that this browser knows. Its download says which.
      () => {},
    );
  return element;
}

/** @param {OutputFile} file */
async function bitmap({ id, filename }) {
  const image = h("img", { class: "picture", alt: filename, src: await contentUrl(id) });
  await image.decode();
  return image;
}

/**
 * An SVG is painted on a canvas. As an image on the page, it could be opened in a tab, where its scripts would run.
 * @param {OutputFile} file
 */
async function drawing({ id, filename }) {
  const source = await (await request(`files/${id}/content`)).text();
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const scale = DRAWING_SIZE / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.round(side * scale));
  const canvas = h("canvas", { class: "picture", role: "img", "aria-label": filename, width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas;
}
