// An agent's load: a long history, many tools, and several iterations.

import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { callJson, readTokens, request } from "../lib/client.js";
import { now, percentile } from "../lib/numbers.js";
import { countCpu, residentMiB } from "../lib/usage.js";
import { ANSWER_TOKENS, HISTORY, TOOL_CALLS } from "../mock/fixtures.js";

const WARM_UP_RUNS = 5;
const MEASURED_RUNS = 20;
/** A server may go on working after its answer. Runwire packs a run's events, and indexes runs every 5 s. */
const SETTLE_MS = 6000;

/**
 * @param {number} port
 * @param {{ path: string, body: string }} run
 * @returns {Promise<number>} Milliseconds from the POST to the end of the stream
 */
async function timeRun(port, { path, body }) {
  const began = now();
  let seen = 0;
  await readTokens(await request(port, path, body), () => seen++);
  if (seen !== ANSWER_TOKENS) throw new Error(`${seen} of an answer's ${ANSWER_TOKENS} tokens arrived`);
  return now() - began;
}

/**
 * A peer that left out work would look cheap.
 * @param {number} mockPort
 * @param {string[]} prompts
 */
async function checkWork(mockPort, prompts) {
  const calls = TOOL_CALLS + 1;
  const expected = { modelCalls: calls, withHistory: calls, withTools: calls, toolCalls: TOOL_CALLS };
  const counts = await callJson(mockPort, "/agent/counts");
  assert.deepStrictEqual(counts, Object.fromEntries(prompts.map((prompt) => [prompt, expected])));
}

/**
 * One run at a time, each on a thread of its own. CPU is per run.
 * @type {import("../types.js").Measure}
 */
export async function* measureAgent({ port, pids, nextRun }, { mock }) {
  assert(nextRun);
  const prompts = Array.from(
    { length: WARM_UP_RUNS + MEASURED_RUNS },
    (_, index) => `Look into case ${index}`,
  );
  const runs = [];
  for (const prompt of prompts) {
    const { path, body } = await nextRun(HISTORY, prompt);
    runs.push({ path, body: JSON.stringify(body) });
  }
  for (const run of runs.slice(0, WARM_UP_RUNS)) await timeRun(port, run);
  await sleep(SETTLE_MS);

  const cpuPer = countCpu(pids);
  const times = [];
  for (const run of runs.slice(WARM_UP_RUNS)) times.push(await timeRun(port, run));
  await sleep(SETTLE_MS);
  const cpu = cpuPer(MEASURED_RUNS);

  await checkWork(mock.port, prompts);
  yield { load: "agent", ...cpu, runMs: percentile(times, 0.5), memoryMiB: residentMiB(pids.server) };
}
