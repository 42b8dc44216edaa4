// LangGraph's development server. It keeps its state in memory, and writes it to files every 10 s.

import fs from "node:fs";
import { freePort, startListener } from "../lib/processes.js";
import { mockVariables } from "./environment.js";
import { copyGraph, graphApi, GRAPHS, NO_TRACING } from "./graphs.js";

const OPTIONS = [
  "--no-browser",
  "--no-reload",
  // By default it takes one run at a time.
  "--n-jobs-per-worker=120",
  // This switches off its watch for blocking calls, which costs CPU.
  "--allow-blocking",
];

/**
 * @param {import("../types.js").Setup} setup
 * @returns {Promise<import("../types.js").Server>}
 */
export async function start(setup) {
  const { program, dir } = setup;
  copyGraph(setup);
  fs.writeFileSync(`${dir}/langgraph.json`, JSON.stringify({ dependencies: ["."], graphs: GRAPHS }));
  const port = await freePort();
  const command = [`${program}/bin/langgraph`, "dev", "--host=127.0.0.1", `--port=${port}`, ...OPTIONS];
  const env = {
    ...NO_TRACING,
    ...mockVariables(setup),
    LANGGRAPH_CLI_NO_ANALYTICS: "1",
    LANGGRAPH_NO_VERSION_CHECK: "true",
  };
  const { pid, ...listener } = await startListener({ name: "langgraph", dir, command, env }, port, "/ok");
  return { ...listener, ...graphApi(port), pids: { server: pid } };
}
