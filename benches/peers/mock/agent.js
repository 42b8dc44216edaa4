// Plays the model and the tools of the agent load, and counts what each run sent them.

import { isDeepStrictEqual } from "node:util";
import { ANSWER_TOKENS, HISTORY, TOOL_CALLS, TOOL_RESULT, TOOLS } from "./fixtures.js";
import { streamTokens, streamToolCall } from "./model.js";

/** @import { ServerResponse } from "node:http" */

/**
 * By the run's prompt, which the model also passes to each tool as `query`.
 * @type {Record<string, { modelCalls: number, withHistory: number, withTools: number, toolCalls: number }>}
 */
export const counts = {};

/** @param {string} prompt */
const countsOf = (prompt) =>
  (counts[prompt] ??= { modelCalls: 0, withHistory: 0, withTools: 0, toolCalls: 0 });

/**
 * Mastra adds `$schema` to each tool's schema.
 * @param {object} schema
 */
const withoutDialect = (schema) =>
  Object.fromEntries(Object.entries(schema).filter(([key]) => key !== "$schema"));

/**
 * Asks for a tool until the request holds enough results, and then answers.
 * @param {{ messages: { role: string, content: string }[], tools?: { function: (typeof TOOLS)[0] }[] }} request
 * @param {ServerResponse} response
 */
export function answerAsModel({ messages, tools = [] }, response) {
  const prompt = messages.findLast(({ role }) => role === "user")?.content ?? "";
  const results = messages.filter(({ role, content }) => role === "tool" && content === TOOL_RESULT).length;
  const input = { query: prompt, status: "open", labels: ["billing", "urgent"], limit: 10 };
  if (results < TOOL_CALLS) streamToolCall(response, TOOLS[results].name, input);
  else streamTokens(response, ANSWER_TOKENS, 0);

  const run = countsOf(prompt);
  const offered = new Map(
    tools.map((tool) => [tool.function.name, withoutDialect(tool.function.parameters)]),
  );
  run.modelCalls++;
  // Mastra's agents must have instructions.
  const chat = messages.filter(({ role }) => role !== "system");
  if (HISTORY.every(({ content }, index) => chat[index]?.content === content)) run.withHistory++;
  if (isDeepStrictEqual(offered, new Map(TOOLS.map((tool) => [tool.name, tool.parameters])))) run.withTools++;
}

/**
 * @param {{ query: string }} input
 * @param {ServerResponse} response
 */
export function answerAsTool({ query }, response) {
  countsOf(query).toolCalls++;
  response.writeHead(200, { "content-type": "application/json" }).end(TOOL_RESULT);
}
