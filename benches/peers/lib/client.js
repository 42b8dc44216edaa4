// The HTTP client of every load. Each request has a connection of its own.

import http from "node:http";
import { text } from "node:stream/consumers";
import { now } from "./numbers.js";

/**
 * A POST if there is a body, else a GET. Any status but a 2xx is an error.
 * @param {number} port
 * @param {string} path
 * @param {string} [body]
 * @returns {Promise<http.IncomingMessage>}
 */
export function request(port, path, body) {
  const [method, headers] = body
    ? ["POST", { "content-type": "application/json" }]
    : ["GET", { accept: "text/event-stream, */*" }];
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
 * @param {number} port
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export const callJson = async (port, path, body) =>
  JSON.parse(await text(await request(port, path, JSON.stringify(body))));

// An answer of one token looks like a token when one of these events repeats it whole.
const WHOLE_ANSWER = /^event: (values|updates|debug)|"(llm_response|message_created)"/m;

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
    const frames = (partial + data).split(/\r?\n\r?\n/);
    partial = frames.pop() ?? "";
    for (const frame of frames) {
      const stamp = frame.match(/"@(\d+)@"/);
      if (stamp && !WHOLE_ANSWER.test(frame)) onToken(Number(stamp[1]) / 1000, readAt);
    }
  });
  return new Promise((resolve, reject) => response.on("end", resolve).on("error", reject));
}

/**
 * @template T
 * @param {number} count
 * @param {() => Promise<T>} task
 */
export const atOnce = (count, task) => Promise.all(Array.from({ length: count }, task));
