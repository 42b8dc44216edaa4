// The loads of plain answers: what a token costs, and how long it takes.

import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { atOnce, readTokens, request } from "../lib/client.js";
import { now, percentile, rounded } from "../lib/numbers.js";
import { countCpu, residentMiB } from "../lib/usage.js";

/** @typedef {{ runs: number, tokens: number, gapMs: number, atLeastMs?: number }} Shape */

const WARM_UP = { runs: 10, tokens: 100, gapMs: 0 };
const ONE_TOKEN = { runs: 1, tokens: 1, gapMs: 0 };
const LOADS = [
  { load: "burst", samples: 3, runs: 20, tokens: 500, gapMs: 0, atLeastMs: 3000 },
  { load: "paced", samples: 1, runs: 100, tokens: 200, gapMs: 20 },
  { load: "light", samples: 1, runs: 10, tokens: 200, gapMs: 20 },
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
      const { path, body } = await newRun(`n=${tokens} gap=${gapMs}`);
      const sentAt = now();
      let seen = 0;
      await readTokens(await request(port, path, JSON.stringify(body)), (writtenAt, readAt) => {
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

/** @type {import("../types.js").Measure} */
export async function* measureStreams(server, _setup, loads) {
  await sleep(500);
  if (loads.includes("idle")) {
    yield { load: "idle", startMs: server.startMs, memoryMiB: residentMiB(server.pids.server) };
  }

  await sample(server, WARM_UP);
  if (loads.includes("first-token")) {
    const times = [];
    while (times.length < 20) times.push((await sample(server, ONE_TOKEN)).firstTokenMs);
    yield { load: "first-token", firstTokenMs: percentile(times, 0.5) };
  }
  for (const { load, samples, ...shape } of LOADS.filter(({ load }) => loads.includes(load))) {
    for (let count = 0; count < samples; count++) yield { load, ...(await sample(server, shape)) };
  }
}
