// Aegra, a LangGraph server, on Postgres.

import fs from "node:fs";
import { startPostgres, startRedis } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { mockVariables } from "./environment.js";
import { copyGraph, graphApi, GRAPHS, NO_TRACING } from "./graphs.js";

/** @import { Server, Setup } from "../types.js" */

/**
 * @param {Setup} setup
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Server>}
 */
export async function start(setup, settings) {
  const { program, dir } = setup;
  copyGraph(setup);
  fs.writeFileSync(`${dir}/aegra.json`, JSON.stringify({ graphs: GRAPHS }));
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const address = ["--host", "127.0.0.1", "--port", `${port}`];
  const command = [`${program}/bin/python`, "-m", "uvicorn", "aegra_api.main:app", ...address];
  const env = {
    ...NO_TRACING,
    ...mockVariables(setup),
    ...settings,
    AEGRA_CONFIG: `${dir}/aegra.json`,
    DATABASE_URL: postgres.url,
    HOST: "127.0.0.1",
    OTEL_TARGETS: "",
    PORT: `${port}`,
    // By default it closes all but 10 connections after each use, and pays to open them again.
    SQLALCHEMY_POOL_SIZE: "30",
  };
  const { pid, ...listener } = await startListener({ name: "aegra", dir, command, env }, port, "/health");
  return { ...listener, ...graphApi(port), pids: { server: pid, postgres: postgres.pid } };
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
