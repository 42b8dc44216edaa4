// Has the server parse Markdown. Texts that are wanted at the same moment share a request.

import { send } from "../core/api.js";

/**
 * Only MathML has `attributes`.
 * @typedef {{ tag: string, value?: string, attributes?: Record<string, string>, children: MarkdownNode[] }} MarkdownElement
 * @typedef {string | MarkdownElement} MarkdownNode
 */
/** @typedef {{ text: string, bytes: number } & PromiseWithResolvers<MarkdownNode[]>} Job */

/** The server's limits for one request. */
const MAX_TEXTS = 200;
const MAX_BYTES = 256 * 1024;

/** @type {Job[]} */
const queue = [];
let working = false;

/** `text` as it was written. @param {string} text @returns {MarkdownNode[]} */
export function unparsed(text) {
  return [{ tag: "p", children: [text] }];
}

/** @param {string} text @returns {Promise<MarkdownNode[]>} */
export async function parseMarkdown(text) {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > MAX_BYTES) return unparsed(text);
  /** @type {Job} */
  const job = { text, bytes, ...Promise.withResolvers() };
  queue.push(job);
  if (!working) queueMicrotask(work);
  working = true;
  return job.promise;
}

async function work() {
  while (queue.length > 0) {
    let bytes = 0;
    const end = queue.findIndex((job, index) => (bytes += job.bytes) > MAX_BYTES || index === MAX_TEXTS);
    const jobs = queue.splice(0, end < 0 ? queue.length : end);
    await send("POST", "../console/markdown", { texts: jobs.map((job) => job.text) }).then(
      (trees) => jobs.forEach((job, index) => job.resolve(trees[index])),
      (error) => jobs.forEach((job) => job.reject(error)),
    );
  }
  working = false;
}
