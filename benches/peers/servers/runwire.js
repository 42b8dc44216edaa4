// Runwire, through its own API or one of the other protocols that it speaks.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { runwireClient } from "../clients/runwire.js";
import { callJson } from "../lib/client.js";
import { startPostgres } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { TOOLS } from "../mock/fixtures.js";
import { uiMessages } from "./aisdk.js";
import { mockUrl } from "./environment.js";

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

/** @param {string} input */
const newRun = (input) => ({ path: "/v1/runs", body: { input } });

/**
 * @param {Setup} setup
 * @returns {Promise<Server>}
 */
export async function start(setup) {
  const { program, dir, script } = setup;
  const url = mockUrl(setup);
  fs.writeFileSync(`${dir}/runwire.toml`, script === "chat" ? chatConfig(`${url}/v1`) : agentConfig(url));
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const env = { DATABASE_URL: postgres.url, RUNWIRE_LISTEN: `127.0.0.1:${port}` };
  const { pid, ...listener } = await startListener(
    { name: "runwire", dir, command: [program], env },
    port,
    "/readyz",
  );
  /** @param {object} body */
  const newThread = async (body) => `/v1/threads/${(await callJson(port, "/v1/threads", body)).id}`;

  return {
    ...listener,
    pids: { server: pid, postgres: postgres.pid },
    // It packs a run's events after the answer, and indexes runs every 5 s.
    settleMs: 6000,
    newRun,
    newClient: (prompt) => runwireClient(port, newRun(prompt)),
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
  newRun: (content) => ({
    path: "/v1/chat/completions",
    body: { model: "default", stream: true, messages: [{ role: "user", content }] },
  }),
});

/** @type {typeof start} */
export const startForAiSdk = async (setup) => ({
  ...(await start(setup)),
  newRun: (prompt) => ({
    path: "/v1/agents/default/ai-sdk?version=7",
    body: { id: randomUUID(), trigger: "submit-message", messages: uiMessages([], prompt) },
  }),
});
