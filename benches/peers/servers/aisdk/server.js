// Streams the answer to a `prompt`, or to a chat's `messages` with tools.

import http from "node:http";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { convertToModelMessages, isStepCount, jsonSchema, streamText, tool } from "ai";

const { MODEL_URL = "", TOOL_URL = "", TOOLS = "[]", PORT } = process.env;
const model = createOpenAICompatible({ name: "mock", baseURL: MODEL_URL })("mock");

/** @param {unknown} input */
async function execute(input) {
  const response = await fetch(TOOL_URL, { method: "POST", body: JSON.stringify(input) });
  return response.text();
}

/** @type {{ name: string, description: string, parameters: object }[]} */
const definitions = JSON.parse(TOOLS);
const tools = Object.fromEntries(
  definitions.map(({ name, description, parameters }) => [
    name,
    tool({ description, inputSchema: jsonSchema(parameters), execute }),
  ]),
);

http
  .createServer(async (request, response) => {
    if (request.method === "GET") return response.end("ok");
    const body = /** @type {{ prompt: string, messages?: import("ai").UIMessage[] }} */ (await json(request));
    const input = body.messages
      ? { messages: await convertToModelMessages(body.messages), tools, stopWhen: isStepCount(10) }
      : { prompt: body.prompt };
    streamText({ model, ...input, telemetry: { isEnabled: false } }).pipeUIMessageStreamToResponse(response);
  })
  .listen(Number(PORT), "127.0.0.1");
