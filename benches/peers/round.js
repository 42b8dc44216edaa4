// One round: runs its steps in turn, and adds their results to a file.

import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { now } from "./lib/numbers.js";

/** @import { Job } from "./step.js" */

/** @param {number} began */
const secondsSince = (began) => Math.round((now() - began) / 1000);

/**
 * Runs a step in a process of its own, so that each peer meets the client in the same state.
 * @param {Job} job
 * @param {(result: object) => void} onResult
 * @param {() => void} onIdle
 * @returns {Promise<boolean>} Whether it succeeded
 */
async function runStep(job, onResult, onIdle) {
  const began = now();
  console.error(`${job.peer}, ${job.name}`);
  const child = fork(`${import.meta.dirname}/step.js`, [JSON.stringify(job)]);
  child.on("message", (message) => (message === "idle" ? onIdle() : onResult(Object(message))));
  const [code] = await once(child, "close");
  console.error(
    `  ${job.peer}, ${job.name} ${code === 0 ? "took" : "FAILED after"} ${secondsSince(began)} s`,
  );
  return code === 0;
}

/**
 * A step starts when the one before it has ended, or has said that it only waits.
 * @param {Job[]} jobs
 * @param {string} out
 * @returns {Promise<boolean>} Whether all succeeded
 */
export async function runRound(jobs, out) {
  const round = new Date().toISOString();
  const began = now();
  const steps = [];
  for (const job of jobs) {
    /** @param {object} result */
    function save(result) {
      console.error(`  ${JSON.stringify({ peer: job.peer, ...result })}`);
      fs.appendFileSync(out, `${JSON.stringify({ round, peer: job.peer, ...result })}\n`);
    }
    const idle = Promise.withResolvers();
    const step = runStep(job, save, () => idle.resolve(undefined));
    steps.push(step);
    await Promise.race([step, idle.promise]);
  }
  const successes = await Promise.all(steps);
  console.error(`The round took ${secondsSince(began)} s`);
  return successes.every(Boolean);
}
