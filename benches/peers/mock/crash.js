// Plays the model and the tool of the crash load. Each run calls one tool and then answers.
// The prompt says where the run is to be held until its server is killed: "answer 3" or "tool 3".

import { ANSWER_TOKENS, TOKENS_BEFORE_CRASH, TOOL_RESULT, TOOLS } from "./fixtures.js";
import { streamNumberedTokens, streamToolCall } from "./model.js";

/** @import { ServerResponse } from "node:http" */

/** Half an answer takes 12 s, so a server that saves its state every 10 s has saved the run. */
const GAP_BEFORE_CRASH_MS = 120;
const GAP_AFTER_CRASH_MS = 5;

/**
 * By the run's prompt, which the model also passes to the tool as `query`.
 * @type {Record<string, { toolCalls: number, answers: number, withoutResult: boolean }>}
 */
export const counts = {};

/** @param {string} prompt */
const countsOf = (prompt) => (counts[prompt] ??= { toolCalls: 0, answers: 0, withoutResult: false });

/**
 * Any reply to the tool call leads to the answer, even one which says that the outcome is unknown.
 * So does a reply before the last prompt, since Agno starts a run again with its first attempt as history.
 * @param {{ messages: { role: string, content: string }[] }} request
 * @param {ServerResponse} response
 */
export function answerAsModel({ messages }, response) {
  const prompt = messages.findLast(({ role }) => role === "user")?.content ?? "";
  const reply = messages.findLast(({ role }) => role === "tool");
  if (!reply) return streamToolCall(response, TOOLS[0].name, { query: prompt });

  const run = countsOf(prompt);
  run.answers++;
  run.withoutResult = reply.content !== TOOL_RESULT;
  const held = prompt.startsWith("answer") && run.answers === 1;
  if (held) streamNumberedTokens(response, TOKENS_BEFORE_CRASH, GAP_BEFORE_CRASH_MS, "stay open");
  else streamNumberedTokens(response, ANSWER_TOKENS, GAP_AFTER_CRASH_MS, "end");
}

/**
 * @param {{ query: string }} input
 * @param {ServerResponse} response
 */
export function answerAsTool({ query }, response) {
  const run = countsOf(query);
  run.toolCalls++;
  const held = query.startsWith("tool") && run.toolCalls === 1;
  if (!held) response.writeHead(200, { "content-type": "application/json" }).end(TOOL_RESULT);
}
