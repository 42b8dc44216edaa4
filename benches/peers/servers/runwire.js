// Runwire, through its own API or one of the other protocols that it speaks.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { callJson } from "../lib/client.js";
import { startPostgres } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { TOOLS } from "../mock/fixtures.js";
import { uiMessages } from "./aisdk.js";

/** @import { Server, Setup } from "../types.js" */

/** @param {string} modelUrl */
const chatConfig = (modelUrl) => `
providers.mock = { protocol = "openai-chat", base_url = "${modelUrl}" }
agents.default.model = "mock/mock"
limits.runs_per_minute = 1000000
`;

/**
 * JSON's strings, numbers and lists are TOML's too.
 * @param {unknown} value
 * @returns {string}
 */
function toml(value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, item]) => `${key} = ${toml(item)}`)} }`;
}

/**
 * The window is so large that the pruner parks nothing.
 * @param {string} url
 */
const agentConfig = (url) => `${chatConfig(`${url}/v1`)}
models."mock/mock".context_window = 1000000
agents.default.tools = ${toml(TOOLS.map(({ name }) => name))}
${TOOLS.map(({ name, ...tool }) => `tools.${name} = ${toml({ url: `${url}/tool`, ...tool })}`).join("\n")}
`;

/**
 * @param {Setup} setup
 * @returns {Promise<Server>}
 */
export async function start({ program, dir, mock, withTools }) {
  const mockUrl = `http://127.0.0.1:${mock.port}`;
  fs.writeFileSync(
    `${dir}/runwire.toml`,
    withTools ? agentConfig(`${mockUrl}/agent`) : chatConfig(`${mockUrl}/v1`),
  );
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const env = { DATABASE_URL: postgres.url, RUNWIRE_LISTEN: `127.0.0.1:${port}` };
  const { pid, startMs } = await startListener(
    { name: "runwire", dir, command: [program], env },
    port,
    "/readyz",
  );
  /** @param {object} body */
  const newThread = async (body) => `/v1/threads/${(await callJson(port, "/v1/threads", body)).id}`;

  return {
    port,
    startMs,
    pids: { server: pid, postgres: postgres.pid },
    newRun: async (input) => ({ path: "/v1/runs", body: { input } }),
    nextRun: async (messages, input) => ({ path: `${await newThread({ messages })}/runs`, body: { input } }),
    async openChannel() {
      const thread = await newThread({});
      return {
        path: `${thread}/events?kinds=llm_stream_chunk`,
        publish: (events, gapMs) =>
          callJson(port, `${thread}/runs`, { input: `n=${events} gap=${gapMs}`, stream: false }),
      };
    },
  };
}

/** @type {typeof start} */
export const startForOpenAi = async (setup) => ({
  ...(await start(setup)),
  newRun: async (content) => ({
    path: "/v1/chat/completions",
    body: { model: "default", stream: true, messages: [{ role: "user", content }] },
  }),
});

/** @type {typeof start} */
export const startForAiSdk = async (setup) => ({
  ...(await start(setup)),
  newRun: async (prompt) => ({
    path: "/v1/agents/default/ai-sdk?version=7",
    body: { id: randomUUID(), trigger: "submit-message", messages: uiMessages([], prompt) },
  }),
});
