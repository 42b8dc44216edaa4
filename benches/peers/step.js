// One step: starts the mock and a peer, runs loads on it, and sends the results to main.js.

import assert from "node:assert";
import fs from "node:fs";
import { freePort, startListener, stopAll } from "./lib/processes.js";
import { LONG_LEASES, PEERS, STEPS } from "./plan.js";

/** @typedef {{ peer: string, name: string, loads: string[], program: string }} Job */

const TIME_LIMIT_MS = 300_000;

/** @type {Job} */
const job = JSON.parse(process.argv[2]);
// Not /tmp, which is often in memory, where fsync costs nothing.
const dir = fs.mkdtempSync(`${process.env.TMPDIR ?? "/var/tmp"}/runwire-peers-`);
// Under root, Postgres runs as another user.
fs.chmodSync(dir, 0o755);

async function measure() {
  const step = STEPS.find(({ name }) => name === job.name);
  assert(step);
  const port = await freePort();
  const command = [process.execPath, `${import.meta.dirname}/mock/server.js`, `${port}`];
  const mock = await startListener({ name: "mock", dir, command }, port, "/health");
  const onIdle = () => {
    if (LONG_LEASES.includes(job.peer)) process.send?.("idle");
  };
  const setup = { program: job.program, dir, mock, script: step.script, onIdle };
  const server = await PEERS[job.peer].start(setup);
  for await (const result of step.measure(server, setup, job.loads)) process.send?.(result);
}

/** @type {Promise<never>} */
const cutShort = new Promise((_, reject) => {
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) {
    process.on(event, () => reject(new Error("Interrupted")));
  }
  process.on("uncaughtException", reject);
  setTimeout(() => reject(new Error("The step took too long")), TIME_LIMIT_MS);
});

const failed = await Promise.race([measure(), cutShort]).catch((error) => {
  console.error(`${error.message}\nThe logs are in ${dir}`);
  return true;
});
await stopAll();
fs.rmSync(failed ? `${dir}/postgres` : dir, { recursive: true, force: true });
process.exit(failed ? 1 : 0);
