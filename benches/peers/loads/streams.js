// The loads of plain answers: what a token costs, and how long it takes.

import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { atOnce, post, readTokens } from "../lib/client.js";
import { now, percentile, rounded, sum } from "../lib/numbers.js";
import { countCpu, residentMiB } from "../lib/usage.js";
import { sampleShortRuns } from "./short.js";

/** @typedef {{ runs: number, tokens: number, gapMs: number, atLeastMs?: number }} Shape */

const WARM_UP = { runs: 10, tokens: 100, gapMs: 0, atLeastMs: 1500 };
const ONE_TOKEN = { runs: 1, tokens: 1, gapMs: 0 };
const FIRST_TOKEN = { fewest: 5, most: 20, limitMs: 3000 };
const LOADS = [
  { load: "burst", runs: 20, tokens: 500, gapMs: 0, atLeastMs: 4000 },
  { load: "paced", runs: 100, tokens: 200, gapMs: 20 },
  { load: "light", runs: 10, tokens: 200, gapMs: 20 },
];

/**
 * Streams the runs at once, and again until `atLeastMs` have passed. CPU is per token.
 * @param {import("../types.js").Server} server
 * @param {Shape} shape
 */
async function sample({ port, pids, newRun }, { runs, tokens, gapMs, atLeastMs = 0 }) {
  assert(newRun);
  /** @type {number[]} */
  const delays = [];
  /** @type {number[]} */
  const firstTokens = [];
  const cpuPer = countCpu(pids);
  const began = now();
  do {
    await atOnce(runs, async () => {
      const sentAt = now();
      let seen = 0;
      await readTokens(await post(port, newRun(`n=${tokens} gap=${gapMs}`)), (writtenAt, readAt) => {
        delays.push(readAt - writtenAt);
        if (seen++ === 0) firstTokens.push(readAt - sentAt);
      });
      if (seen !== tokens) throw new Error(`${seen} of a run's ${tokens} tokens arrived`);
    });
  } while (now() - began < atLeastMs);
  const seconds = (now() - began) / 1000;

  return {
    ...cpuPer(delays.length),
    seconds: rounded(seconds),
    tokensPerSecond: Math.round(delays.length / seconds),
    p50Ms: percentile(delays, 0.5),
    p99Ms: percentile(delays, 0.99),
    firstTokenMs: percentile(firstTokens, 0.5),
    memoryMiB: residentMiB(pids.server),
  };
}

/** @param {import("../types.js").Server} server */
async function timeFirstToken(server) {
  const { fewest, most, limitMs } = FIRST_TOKEN;
  /** @type {number[]} */
  const times = [];
  while (times.length < fewest || (times.length < most && sum(times) < limitMs)) {
    const { firstTokenMs } = await sample(server, ONE_TOKEN);
    times.push(firstTokenMs);
    // Without a pause, each run would just miss the poll of a server that polls for work.
    await sleep((Math.random() * firstTokenMs) / 2);
  }
  return percentile(times, 0.5);
}

/** @type {import("../types.js").Measure} */
export async function* measureStreams(server, _setup, loads) {
  await sleep(500);
  if (loads.includes("idle")) {
    yield { load: "idle", startMs: server.startMs, memoryMiB: residentMiB(server.pids.server) };
  }

  await sample(server, WARM_UP);
  if (loads.includes("first-token"))
    yield { load: "first-token", firstTokenMs: await timeFirstToken(server) };
  for (const { load, ...shape } of LOADS.filter(({ load }) => loads.includes(load))) {
    yield { load, ...(await sample(server, shape)) };
  }
  // This comes last, because the many threads that it leaves would weigh on the other loads.
  if (loads.includes("short")) yield { load: "short", ...(await sampleShortRuns(server)) };
}
