// An agent's load: a long history, many tools, and several iterations.

import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { callJson, preparePost, readTokens } from "../lib/client.js";
import { now, percentile, sum } from "../lib/numbers.js";
import { countCpu, residentMiB } from "../lib/usage.js";
import { ANSWER_TOKENS, HISTORY, TOOL_CALLS } from "../mock/fixtures.js";

const WARM_UP = { fewest: 2, most: 5, limitMs: 3000 };
/** A slow peer makes fewer runs: as many as fit in the limit, to judge by its last run of the warm-up. */
const MEASURED = { fewest: 5, most: 20, limitMs: 4000 };

/**
 * @param {() => Promise<import("../types.js").Stream>} send
 * @returns {Promise<number>} Milliseconds from the POST to the end of the stream
 */
async function timeRun(send) {
  const began = now();
  let seen = 0;
  await readTokens(await send(), () => seen++);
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
export async function* measureAgent({ port, pids, nextRun, settleMs = 1000 }, { mock }) {
  assert(nextRun);
  /** @type {string[]} */
  const prompts = [];
  const prepareRun = async () => {
    const prompt = `Look into case ${prompts.length}`;
    prompts.push(prompt);
    return preparePost(port, await nextRun(HISTORY, prompt));
  };

  /** @type {number[]} */
  const warmUp = [];
  while (warmUp.length < WARM_UP.fewest || (warmUp.length < WARM_UP.most && sum(warmUp) < WARM_UP.limitMs)) {
    warmUp.push(await timeRun(await prepareRun()));
  }
  const fitting = MEASURED.limitMs / warmUp[warmUp.length - 1];
  const count = Math.min(MEASURED.most, Math.max(MEASURED.fewest, fitting));
  const runs = [];
  while (runs.length < count) runs.push(await prepareRun());
  await sleep(settleMs);

  const cpuPer = countCpu(pids);
  const times = [];
  for (const run of runs) times.push(await timeRun(run));
  await sleep(settleMs);
  const cpu = cpuPer(runs.length);

  await checkWork(mock.port, prompts);
  yield {
    load: "agent",
    ...cpu,
    runs: runs.length,
    runMs: percentile(times, 0.5),
    memoryMiB: residentMiB(pids.server),
  };
}
