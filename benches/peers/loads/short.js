// Short runs, each on a new thread: what a run costs apart from its tokens.

import assert from "node:assert";
import { atOnce, post, readTokens } from "../lib/client.js";
import { now, percentile, rounded } from "../lib/numbers.js";
import { countCpu } from "../lib/usage.js";

/** More would exceed Mastra's pool of connections, and slow the peers down. */
const CLIENTS = 20;
const TOKENS = 3;
const AT_LEAST_MS = 4000;

/**
 * Each client starts its next run when the stream of its last one has ended. CPU is per run.
 * @param {import("../types.js").Server} server
 */
export async function sampleShortRuns({ port, pids, newRun }) {
  assert(newRun);
  /** @type {number[]} */
  const times = [];
  const cpuPer = countCpu(pids);
  const began = now();
  await atOnce(CLIENTS, async () => {
    while (now() - began < AT_LEAST_MS) {
      const sentAt = now();
      let seen = 0;
      await readTokens(await post(port, newRun(`n=${TOKENS} gap=0`)), () => seen++);
      if (seen !== TOKENS) throw new Error(`${seen} of a run's ${TOKENS} tokens arrived`);
      times.push(now() - sentAt);
    }
  });
  const seconds = (now() - began) / 1000;

  return {
    ...cpuPer(times.length),
    seconds: rounded(seconds),
    runsPerSecond: rounded(times.length / seconds),
    runMs: percentile(times, 0.5),
  };
}
