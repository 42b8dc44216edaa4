// Agno's AgentOS, on Postgres.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { agnoClient } from "../clients/agno.js";
import { callJson } from "../lib/client.js";
import { startPostgres, startRedis } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { mockVariables } from "./environment.js";

/** @import { Server, Setup } from "../types.js" */

/**
 * The run makes its session if need be.
 * @param {string} sessionId
 * @param {string} message
 */
const runOn = (sessionId, message) => ({
  path: "/agents/agent/runs",
  body: new URLSearchParams({ message, session_id: sessionId, stream: "true" }),
});

/**
 * @param {Setup} setup
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Server>}
 */
export async function start(setup, settings) {
  const { program, dir } = setup;
  fs.copyFileSync(`${import.meta.dirname}/agno/app.py`, `${dir}/app.py`);
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const options = ["--host=127.0.0.1", `--port=${port}`, "--no-access-log"];
  const command = [`${program}/bin/python`, "-m", "uvicorn", "app:app", ...options];
  const env = { ...mockVariables(setup), ...settings, AGNO_TELEMETRY: "false", DATABASE_URL: postgres.url };
  const { pid, ...listener } = await startListener({ name: "agno", dir, command, env }, port, "/health");

  return {
    ...listener,
    pids: { server: pid, postgres: postgres.pid },
    newRun: (prompt) => runOn(randomUUID(), prompt),
    nextRun: async (history, prompt) => runOn(await callJson(port, "/import-history", history), prompt),
    newClient: (prompt) => agnoClient(port, runOn(randomUUID(), prompt)),
  };
}

/** @param {Setup} setup */
export const startDurable = async (setup) => start(setup, { REDIS_URL: (await startRedis(setup.dir)).url });
