// The loads of many subscribers to one stream.

import assert from "node:assert";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { atOnce, readTokens, request } from "../lib/client.js";
import { now, percentile, rounded } from "../lib/numbers.js";
import { countCpu, residentKiB } from "../lib/usage.js";

const IDLE_SUBSCRIBERS = 5000;
const SUBSCRIBERS = 1000;
const EVENTS = 500;
const GAP_MS = 10;
const AT_SIGN = "@".charCodeAt(0);

/**
 * Subscribes on bare sockets, which only count the `@` around each stamp. Parsing would take the server's cores.
 * @param {number} port
 * @param {string} path
 * @param {number} count
 * @returns {Promise<() => number>} How many events they have received, in all
 */
async function subscribe(port, path, count) {
  const buffer = Buffer.alloc(65536);
  let signs = 0;
  const connect = () =>
    new Promise((resolve, reject) => {
      /** @param {number} length */
      function callback(length) {
        resolve(undefined);
        const bytes = buffer.subarray(0, length);
        for (let at = bytes.indexOf(AT_SIGN); at >= 0; at = bytes.indexOf(AT_SIGN, at + 1)) signs++;
        return true;
      }
      net
        .connect({ host: "127.0.0.1", port, onread: { buffer, callback } })
        .on("error", reject)
        .write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n`);
    });
  // In batches, which fit in a listener's backlog.
  for (let open = 0; open < count; open += 250) await atOnce(250, connect);
  return () => signs / 2;
}

/** @type {import("../types.js").Measure} */
export async function* measureIdleSubscribers({ port, pids, openChannel }) {
  assert(openChannel);
  const { path } = await openChannel();
  const before = residentKiB(pids.server);
  await subscribe(port, path, IDLE_SUBSCRIBERS);
  await sleep(500);
  yield {
    load: "idle-subscriber",
    memoryKiB: rounded((residentKiB(pids.server) - before) / IDLE_SUBSCRIBERS),
  };
}

/**
 * CPU is per delivery. The delays are those of one more subscriber.
 * @type {import("../types.js").Measure}
 */
export async function* measureFanout({ port, pids, openChannel }) {
  assert(openChannel);
  const { path, publish } = await openChannel();
  const received = await subscribe(port, path, SUBSCRIBERS);
  /** @type {number[]} */
  const delays = [];
  // This stream has no end, and breaks when the server is stopped.
  readTokens(await request(port, path), (writtenAt, readAt) => delays.push(readAt - writtenAt)).catch(
    () => {},
  );
  await sleep(200);

  const deliveries = EVENTS * SUBSCRIBERS;
  for (let sample = 0; sample < 3; sample++) {
    const arrived = () => received() - sample * deliveries;
    delays.length = 0;
    const cpuPer = countCpu(pids);
    const began = now();
    await publish(EVENTS, GAP_MS);
    const deadline = now() + 10_000;
    while (arrived() < deliveries && now() < deadline) await sleep(20);
    if (arrived() !== deliveries) throw new Error(`${arrived()} of ${deliveries} deliveries arrived`);
    const cpu = cpuPer(deliveries);
    yield {
      load: "fanout",
      ...cpu,
      seconds: rounded((now() - began) / 1000),
      perCpuSecond: Math.round(1e6 / cpu.cpuUs),
      p50Ms: percentile(delays, 0.5),
      p99Ms: percentile(delays, 0.99),
    };
  }
}
