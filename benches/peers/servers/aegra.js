// Aegra, a LangGraph server, on Postgres.

import fs from "node:fs";
import { callJson } from "../lib/client.js";
import { startPostgres, startRedis } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { mockVariables } from "./environment.js";

/** @import { Server, Setup } from "../types.js" */

const NO_TELEMETRY = {
  DO_NOT_TRACK: "1",
  LANGCHAIN_TRACING_V2: "false",
  LANGSMITH_TRACING: "false",
  LOG_LEVEL: "WARNING",
  OTEL_SDK_DISABLED: "true",
  OTEL_TARGETS: "",
};

/**
 * @param {string} thread
 * @param {string} content
 */
const runOn = (thread, content) => ({
  path: `${thread}/runs/stream`,
  body: {
    assistant_id: "agent",
    input: { messages: [{ role: "user", content }] },
    stream_mode: ["messages-tuple"],
    on_disconnect: "continue",
  },
});

/**
 * @param {Setup} setup
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Server>}
 */
export async function start(setup, settings) {
  const { program, dir, withTools } = setup;
  fs.copyFileSync(`${import.meta.dirname}/aegra/${withTools ? "agent" : "chat"}.py`, `${dir}/graph.py`);
  fs.writeFileSync(`${dir}/aegra.json`, JSON.stringify({ graphs: { agent: "./graph.py:graph" } }));
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const address = ["--host", "127.0.0.1", "--port", `${port}`];
  const command = [`${program}/bin/python`, "-m", "uvicorn", "aegra_api.main:app", ...address];
  const env = {
    ...NO_TELEMETRY,
    ...mockVariables(setup),
    ...settings,
    AEGRA_CONFIG: `${dir}/aegra.json`,
    DATABASE_URL: postgres.url,
    HOST: "127.0.0.1",
    PORT: `${port}`,
  };
  const { pid, startMs } = await startListener({ name: "aegra", dir, command, env }, port, "/health");
  /** @param {object} body */
  const newThread = async (body) => `/threads/${(await callJson(port, "/threads", body)).thread_id}`;

  return {
    port,
    startMs,
    pids: { server: pid, postgres: postgres.pid },
    newRun: async (prompt) => runOn(await newThread({}), prompt),
    async nextRun(messages, prompt) {
      const thread = await newThread({ metadata: { graph_id: "agent" } });
      await callJson(port, `${thread}/state`, { values: { messages }, as_node: "chat" });
      return runOn(thread, prompt);
    },
  };
}

/**
 * @param {Setup} setup
 * @returns {Promise<Server>}
 */
export async function startWithRedis(setup) {
  const redis = await startRedis(setup.dir);
  // By default it takes only 30 runs at once.
  const server = await start(setup, {
    REDIS_BROKER_ENABLED: "true",
    REDIS_URL: redis.url,
    N_JOBS_PER_WORKER: "40",
  });
  return { ...server, pids: { ...server.pids, redis: redis.pid } };
}
