// Mastra's server, as `mastra build` makes it, with memory on Postgres.

import { randomUUID } from "node:crypto";
import { mastraClient } from "../clients/mastra.js";
import { callJson } from "../lib/client.js";
import { startPostgres, startRedis } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { mockVariables } from "./environment.js";

/** @import { Message, Server, Setup } from "../types.js" */

const RESOURCE = "user";

/**
 * The run makes its thread if need be.
 * @param {string} thread
 * @param {string} content
 */
const runOn = (thread, content) => ({
  path: "/api/agents/agent/stream",
  body: { messages: [{ role: "user", content }], memory: { thread, resource: RESOURCE } },
});

/**
 * @param {number} port
 * @param {Message[]} history
 */
async function importHistory(port, history) {
  const threadId = randomUUID();
  await callJson(port, "/api/memory/threads?agentId=agent", { threadId, resourceId: RESOURCE });
  // Mastra orders messages by their time.
  const firstAt = Date.now() - history.length * 1000;
  const messages = history.map(({ role, content }, index) => ({
    id: randomUUID(),
    threadId,
    resourceId: RESOURCE,
    role,
    createdAt: new Date(firstAt + index * 1000),
    content: { format: 2, parts: [{ type: "text", text: content }] },
  }));
  await callJson(port, "/api/memory/save-messages?agentId=agent", { messages });
  return threadId;
}

/**
 * @param {Setup} setup
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Server>}
 */
export async function start(setup, settings) {
  const { program, dir } = setup;
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const command = [process.execPath, `${program}/.mastra/output/index.mjs`];
  const env = {
    ...mockVariables(setup),
    ...settings,
    DATABASE_URL: postgres.url,
    MASTRA_HOST: "127.0.0.1",
    // This stops it from fetching lists of providers and models.
    MASTRA_OFFLINE: "1",
    MASTRA_TELEMETRY_DISABLED: "1",
    NODE_ENV: "production",
    PORT: `${port}`,
  };
  const { pid, ...listener } = await startListener({ name: "mastra", dir, command, env }, port, "/health");

  return {
    ...listener,
    pids: { server: pid, postgres: postgres.pid },
    newRun: (prompt) => runOn(randomUUID(), prompt),
    nextRun: async (history, prompt) => runOn(await importHistory(port, history), prompt),
    newClient: (prompt) => mastraClient(port, runOn(randomUUID(), prompt)),
  };
}

/** @param {Setup} setup */
export const startDurable = async (setup) => start(setup, { REDIS_URL: (await startRedis(setup.dir)).url });
