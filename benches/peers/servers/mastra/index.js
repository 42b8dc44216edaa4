// A Mastra project's entry point: one agent with memory on Postgres. With `REDIS_URL`, the agent is durable.

import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { createDurableAgent } from "@mastra/core/agent/durable";
import { createTool } from "@mastra/core/tools";
import { Memory } from "@mastra/memory";
import { PostgresStore } from "@mastra/pg";
import { nodeRedisPreset, RedisServerCache } from "@mastra/redis";
import { createClient } from "redis";

const { DATABASE_URL = "", MODEL_URL = "", REDIS_URL, TOOL_URL = "", TOOLS = "[]" } = process.env;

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
    createTool({ id: name, description, inputSchema: parameters, execute }),
  ]),
);

const agent = new Agent({
  id: "agent",
  name: "Agent",
  instructions: "Answer the user.",
  model: { id: "mock/mock", url: MODEL_URL, apiKey: "mock" },
  tools,
  // By default the model sees only a thread's last few messages.
  memory: new Memory({ options: { lastMessages: 1000 } }),
  defaultOptions: { maxSteps: 10 },
});

/**
 * The events that a client may ask for again are kept in Redis, which outlives the server.
 * @param {string} url
 */
async function durableAgent(url) {
  const client = /** @type {any} */ (await createClient({ url }).connect());
  return createDurableAgent({ agent, cache: new RedisServerCache({ client }, nodeRedisPreset) });
}

export const mastra = new Mastra({
  agents: { agent: REDIS_URL ? await durableAgent(REDIS_URL) : agent },
  storage: new PostgresStore({ id: "postgres", connectionString: DATABASE_URL }),
  recovery: { durableAgents: REDIS_URL ? "auto" : "off" },
});

// In this version only `mastra dev` starts the recovery. The server that `mastra build` makes does not.
if (REDIS_URL) void mastra.recoverAllDurableAgents();
