// What Runwire stores of a remote agent's stream is what AG-UI's own client builds from it.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { HttpAgent } from "@ag-ui/client";

import { listen } from "./support/net.js";
import { startServer } from "./support/server.js";

const SEEDS = 150;

let events = [];
const remote = createServer((request, response) => {
  request.resume();
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
});
const url = await listen(remote);
const server = await startServer({ config: `[agents.default]\nurl = "${url}"` });
after(async () => {
  remote.close();
  await server.stop();
});

/** Gives whole numbers below a bound. */
function generator(seed) {
  let state = seed * 7919;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** Merges the lists at random, and keeps the order within each. */
function interleave(random, lists) {
  const merged = [];
  for (let left = lists; left.length > 0; left = left.filter((list) => list.length > 0)) {
    merged.push(left[random(left.length)].shift());
  }
  return merged;
}

function call(random, toolCallId, parentMessageId) {
  const pieces = ['{"id":', JSON.stringify(toolCallId), "}"];
  return [
    { type: "TOOL_CALL_START", toolCallId, toolCallName: `tool${random(3)}`, parentMessageId },
    ...pieces.map((delta) => ({ type: "TOOL_CALL_ARGS", toolCallId, delta })),
    { type: "TOOL_CALL_END", toolCallId },
    {
      type: "TOOL_CALL_RESULT",
      toolCallId,
      messageId: `of-${toolCallId}`,
      content: `result of ${toolCallId}`,
    },
  ];
}

/** A message's text, and up to two calls that may begin before that ends. */
function message(random, messageId) {
  const words = Array.from({ length: 1 + random(4) }, (_, index) => `${messageId}.${index} `);
  const text = [
    ...words.map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta })),
    { type: "TEXT_MESSAGE_END", messageId },
  ];
  const calls = Array.from({ length: random(3) }, (_, index) =>
    call(random, `${messageId}-${index}`, messageId),
  );
  return [
    { type: "TEXT_MESSAGE_START", messageId, role: "assistant" },
    ...interleave(random, [text, ...calls]),
  ];
}

function stream(seed) {
  const random = generator(seed);
  const branches = Array.from({ length: 1 + random(3) }, (_, branch) =>
    Array.from({ length: 1 + random(3) }, (_, index) => message(random, `m${branch}${index}`)).flat(),
  );
  const ids = { threadId: "t", runId: "r" };
  return [{ type: "RUN_STARTED", ...ids }, ...interleave(random, branches), { type: "RUN_FINISHED", ...ids }];
}

/** The texts in order, and each call with its message and its result. */
function outline(texts, calls, results) {
  const byId = (one, other) => one.id.localeCompare(other.id);
  return { texts, calls: calls.map((it) => ({ ...it, result: results.get(it.id) })).sort(byId) };
}

function builtByClient(messages) {
  const answers = messages.filter(({ role }) => role === "assistant");
  const calls = answers.flatMap(({ id: message, toolCalls = [] }) =>
    toolCalls.map(({ id, function: it }) => ({ id, message, name: it.name, args: JSON.parse(it.arguments) })),
  );
  const results = new Map(messages.map(({ toolCallId, content }) => [toolCallId, content]));
  return outline(
    answers.map(({ id, content }) => [id, content]),
    calls,
    results,
  );
}

function storedByRunwire(messages) {
  const parts = messages.filter(({ role }) => role === "assistant").flatMap((it) => it.parts);
  const texts = parts.filter(({ type }) => type === "text").map(({ state, text }) => [state.data.id, text]);
  const calls = parts
    .filter(({ type }) => type === "tool_call")
    .map(({ id, name, state, arguments: args }) => ({ id, message: state.data.id, name, args }));
  return outline(texts, calls, new Map(messages.map(({ tool_call_id, content }) => [tool_call_id, content])));
}

test("valid streams that are interleaved at random give the same messages", async () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    events = stream(seed);
    const agent = new HttpAgent({ url });
    await agent.runAgent();

    const run = await server.api("POST", "/v1/runs", { input: "Go", stream: false });
    assert.equal(run.stop_reason, "stop", `seed ${seed}: ${JSON.stringify(run.error)}`);
    const { data } = await server.api("GET", `/v1/threads/${run.thread_id}/messages?limit=200`);
    assert.deepEqual(storedByRunwire(data), builtByClient(agent.messages), `seed ${seed}`);
  }
});
