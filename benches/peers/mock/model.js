// Writes answers in the streamed form of OpenAI's Chat Completions.

/** @import { ServerResponse } from "node:http" */

let answers = 0;

/**
 * Deltas are JSON already, since the mock shares the cores with what is measured.
 * @param {ServerResponse} response
 */
function beginAnswer(response) {
  const head = `"id":"c${++answers}","object":"chat.completion.chunk","created":1,"model":"mock"`;
  /** @param {string} delta */
  const chunk = (delta, finish = "null") =>
    `data: {${head},"choices":[{"index":0,"delta":${delta},"finish_reason":${finish}}]}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(chunk('{"role":"assistant","content":""}'));
  return {
    write: (/** @type {string} */ delta) => response.write(chunk(delta)),
    end: (/** @type {string} */ reason) => response.end(`${chunk("{}", `"${reason}"`)}data: [DONE]\n\n`),
  };
}

/** The monotonic clock in microseconds, between two `@`. */
const stamp = () => `@${process.hrtime.bigint() / 1000n}@`;

/**
 * @param {ServerResponse} response
 * @param {{ tokens: number, gapMs: number, token: (position: number) => string, ends: boolean }} plan
 */
function streamText(response, { tokens, gapMs, token, ends }) {
  const began = performance.now();
  const answer = beginAnswer(response);
  let sent = 0;
  function writeDue() {
    if (response.destroyed) return;
    do answer.write(`{"content":"${token(sent)}"}`);
    while (++sent < tokens && gapMs === 0);
    if (sent < tokens) setTimeout(writeDue, began + sent * gapMs - performance.now());
    else if (ends) answer.end("stop");
  }
  writeDue();
}

/**
 * Each token is a stamp.
 * @param {ServerResponse} response
 * @param {number} tokens
 * @param {number} gapMs 0 writes them all at once
 */
export const streamTokens = (response, tokens, gapMs) =>
  streamText(response, { tokens, gapMs, token: stamp, ends: true });

/**
 * Each token is `#`, its position in the answer, and a stamp.
 * @param {ServerResponse} response
 * @param {number} tokens
 * @param {number} gapMs
 * @param {"end" | "stay open"} then
 */
export const streamNumberedTokens = (response, tokens, gapMs, then) =>
  streamText(response, {
    tokens,
    gapMs,
    token: (position) => `#${position}${stamp()}`,
    ends: then === "end",
  });

/**
 * @param {ServerResponse} response
 * @param {string} name
 * @param {object} input Sent in fragments of about two tokens
 */
export function streamToolCall(response, name, input) {
  const answer = beginAnswer(response);
  /** @param {object} call */
  const write = (call) => answer.write(JSON.stringify({ tool_calls: [{ index: 0, ...call }] }));
  write({ id: `call_${answers}`, type: "function", function: { name, arguments: "" } });
  for (const fragment of JSON.stringify(input).match(/.{1,8}/g) ?? [])
    write({ function: { arguments: fragment } });
  answer.end("tool_calls");
}
