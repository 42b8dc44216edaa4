// The HTTP client of every load. Each request has a connection of its own.

import http from "node:http";
import { text } from "node:stream/consumers";
import { now } from "./numbers.js";

/** @typedef {{ id?: string, event?: string, data: any }} Frame One server-sent event, with its JSON parsed */

const FRAME_END = /\r?\n\r?\n/;

/**
 * A POST if there is a body, else a GET. Any status but a 2xx is an error.
 * @param {number} port
 * @param {string} path
 * @param {string} [body]
 * @param {Record<string, string>} [moreHeaders]
 * @returns {Promise<http.IncomingMessage>}
 */
export function request(port, path, body, moreHeaders) {
  const method = body ? "POST" : "GET";
  const usualHeaders = body ? { "content-type": "application/json" } : { accept: "text/event-stream, */*" };
  const headers = { ...usualHeaders, ...moreHeaders };
  return new Promise((resolve, reject) => {
    http
      .request({ host: "127.0.0.1", port, path, method, headers, agent: false }, async (response) => {
        if (Number(response.statusCode) < 300) resolve(response);
        else reject(new Error(`${method} ${path}: ${response.statusCode} ${await text(response)}`));
      })
      .on("error", reject)
      .end(body);
  });
}

/**
 * Encodes the request now, and returns the function that sends it.
 * @param {number} port
 * @param {import("../types.js").Post} post
 */
export function preparePost(port, { path, body }) {
  const isForm = body instanceof URLSearchParams;
  const encoded = isForm ? body.toString() : JSON.stringify(body);
  const headers = isForm ? { "content-type": "application/x-www-form-urlencoded" } : undefined;
  return () => request(port, path, encoded, headers);
}

/**
 * @param {number} port
 * @param {import("../types.js").Post} what
 */
export const post = (port, what) => preparePost(port, what)();

/**
 * @param {number} port
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export const callJson = async (port, path, body) =>
  JSON.parse(await text(await request(port, path, JSON.stringify(body))));

// An answer of one token looks like a token when one of these events repeats it whole.
const WHOLE_ANSWER =
  /^event: (values|updates|debug|RunCompleted)|"(llm_response|message_created)"|^data: \{"type":"(step-)?finish"/m;

/**
 * Reads an event stream to its end, in any peer's format.
 * @param {http.IncomingMessage} response
 * @param {(writtenAt: number, readAt: number) => void} onToken
 * @returns {Promise<void>}
 */
export function readTokens(response, onToken) {
  let partial = "";
  response.setEncoding("utf8").on("data", (data) => {
    const readAt = now();
    const frames = (partial + data).split(FRAME_END);
    partial = frames.pop() ?? "";
    for (const frame of frames) {
      const stamp = frame.match(/"@(\d+)@"/);
      if (stamp && !WHOLE_ANSWER.test(frame)) onToken(Number(stamp[1]) / 1000, readAt);
    }
  });
  return new Promise((resolve, reject) => response.on("end", resolve).on("error", reject));
}

/**
 * Reads an event stream until it ends or breaks. Frames that hold no JSON object or list are left out.
 * @param {http.IncomingMessage} response
 * @param {(frame: Frame) => void} onFrame
 * @returns {Promise<void>}
 */
export function readFrames(response, onFrame) {
  let partial = "";
  response.setEncoding("utf8").on("data", (received) => {
    const frames = (partial + received).split(FRAME_END);
    partial = frames.pop() ?? "";
    for (const frame of frames) {
      const data = frame.match(/^data: ?([[{](?!DONE)[^\r\n]*)/m)?.[1];
      const id = frame.match(/^id: ?(.+)/m)?.[1];
      const event = frame.match(/^event: ?(.+)/m)?.[1];
      if (data) onFrame({ id, event, data: JSON.parse(data) });
    }
  });
  return new Promise((resolve) => response.on("close", resolve).on("error", () => {}));
}

/**
 * @template T
 * @param {number} count
 * @param {() => Promise<T>} task
 */
export const atOnce = (count, task) => Promise.all(Array.from({ length: count }, task));
