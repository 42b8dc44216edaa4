// The AI SDK's `WorkflowAgent`, on the Workflow DevKit with its Postgres World, as Nitro builds it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { workflowClient } from "../clients/workflow.js";
import { startPostgres } from "../lib/databases.js";
import { freePort, startListener } from "../lib/processes.js";
import { uiMessages } from "./aisdk.js";
import { mockVariables } from "./environment.js";

/** @import { Server, Setup } from "../types.js" */

/**
 * @param {Setup} setup
 * @returns {Promise<Server>}
 */
export async function start(setup) {
  const { program, dir } = setup;
  // The World is loaded from the working folder.
  fs.symlinkSync(`${program}/node_modules`, `${dir}/node_modules`);
  const postgres = await startPostgres(dir);
  const port = await freePort();
  const env = {
    ...mockVariables(setup),
    HOST: "127.0.0.1",
    NODE_ENV: "production",
    PORT: `${port}`,
    WORKFLOW_LOCAL_BASE_URL: `http://127.0.0.1:${port}`,
    // A step holds a worker, and the guide asks for two more connections than workers.
    WORKFLOW_POSTGRES_MAX_POOL_SIZE: "52",
    WORKFLOW_POSTGRES_URL: postgres.url,
    WORKFLOW_POSTGRES_WORKER_CONCURRENCY: "50",
    WORKFLOW_TARGET_WORLD: "@workflow/world-postgres",
  };
  execFileSync(process.execPath, [`${program}/node_modules/.bin/bootstrap`], { cwd: dir, env });
  const command = [process.execPath, `${program}/.output/server/index.mjs`];
  const { pid, ...listener } = await startListener({ name: "workflow", dir, command, env }, port, "/health");

  return {
    ...listener,
    pids: { server: pid, postgres: postgres.pid },
    newClient: (prompt) =>
      workflowClient(port, { path: "/chat", body: { messages: uiMessages([], prompt) } }),
  };
}
