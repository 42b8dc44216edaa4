// A minimal server on the Vercel AI SDK. It stores nothing, so a request brings the history, as useChat's does.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { freePort, startListener } from "../lib/processes.js";
import { mockVariables } from "./environment.js";

/** @import { Message, Server, Setup } from "../types.js" */

/**
 * @param {Message[]} history
 * @param {string} prompt
 */
export const uiMessages = (history, prompt) =>
  [...history, { role: "user", content: prompt }].map(({ role, content }) => ({
    id: randomUUID(),
    role,
    parts: [{ type: "text", text: content }],
  }));

/**
 * @param {Message[]} history
 * @param {string} prompt
 */
const chatRun = (history, prompt) => ({ path: "/run", body: { messages: uiMessages(history, prompt) } });

/**
 * @param {Setup} setup
 * @returns {Promise<Server>}
 */
export async function start(setup) {
  const { program, dir } = setup;
  // Node looks for packages beside the script.
  fs.copyFileSync(`${import.meta.dirname}/aisdk/server.js`, `${dir}/server.mjs`);
  fs.symlinkSync(`${program}/node_modules`, `${dir}/node_modules`);
  const port = await freePort();
  const command = [process.execPath, "server.mjs"];
  const env = { ...mockVariables(setup), PORT: `${port}` };
  const { pid, ...listener } = await startListener({ name: "aisdk", dir, command, env }, port, "/health");

  return {
    ...listener,
    pids: { server: pid },
    newRun: (prompt) => ({ path: "/run", body: { prompt } }),
    nextRun: async (history, prompt) => chatRun(history, prompt),
  };
}
