// Kills a server while some runs are in mid-answer and others in mid-tool, and counts what became of them.

import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { Screen } from "../clients/screen.js";
import { callJson, readFrames } from "../lib/client.js";
import { median, now, rounded, sum } from "../lib/numbers.js";
import { ANSWER_TOKENS, TOKENS_BEFORE_CRASH } from "../mock/fixtures.js";

/** @import { Client, Stream } from "../types.js" */
/** @typedef {{ prompt: string, client: Client, screen: Screen }} Run */

export const RUNS_PER_CASE = 10;
const SETUP_LIMIT_MS = 60_000;
/** From the kill. The longest of the peers' leases is 60 s. */
export const RECOVERY_LIMIT_MS = 90_000;
const RECONNECT_MS = 250;

/**
 * Reads the run's stream, and picks it up again until the run ends.
 * @param {Run} run
 * @param {Stream} first
 */
async function follow({ client, screen }, first) {
  /** @type {Stream | undefined} */
  let stream = first;
  while (true) {
    if (stream) await readFrames(stream, (frame) => client.read(frame, screen));
    // Requests fail while the server is away.
    await client.afterStream?.(screen).catch(() => {});
    if (screen.ending || !client.resume) return;
    await sleep(RECONNECT_MS);
    stream = await client.resume().catch(() => undefined);
  }
}

/**
 * Waits until each client shows half an answer, or its run's tool has been called.
 * @param {number} mockPort
 * @param {Run[]} inAnswer
 * @param {Run[]} inTool
 */
async function waitUntilHeld(mockPort, inAnswer, inTool) {
  const deadline = now() + SETUP_LIMIT_MS;
  while (now() < deadline) {
    await sleep(100);
    if (inAnswer.some(({ screen }) => screen.tokens.length !== TOKENS_BEFORE_CRASH)) continue;
    const counts = await callJson(mockPort, "/crash/counts");
    if (inTool.every(({ prompt }) => counts[prompt]?.toolCalls === 1 && counts[prompt].answers === 0)) return;
  }
  throw new Error("The runs did not all reach the point at which the server is killed");
}

/**
 * @param {Run[]} runs
 * @param {typeof import("../mock/crash.js").counts} counts
 * @param {number} killedAt
 */
function summarize(runs, counts, killedAt) {
  const screens = runs.map(({ screen }) => screen);
  const shown = sum(screens.map(({ tokens }) => tokens.length));
  const distinct = sum(screens.map(({ tokens }) => new Set(tokens.map(({ position }) => position)).size));
  const wentOnAt = screens.flatMap((screen) => screen.wentOnAfter(killedAt) ?? []);
  return {
    tokensLost: runs.length * ANSWER_TOKENS - distinct,
    tokensTwice: shown - distinct,
    tokensWithdrawn: sum(screens.map(({ withdrawn }) => withdrawn)),
    toolsTwice: runs.filter(({ prompt }) => counts[prompt].toolCalls > 1).length,
    toolsWithoutResult: runs.filter(({ prompt }) => counts[prompt].withoutResult).length,
    runsFailed: screens.filter(({ ending }) => ending === "failed").length,
    runsUnended: screens.filter(({ ending }) => !ending).length,
    ...(wentOnAt.length > 0 && { seconds: rounded((median(wentOnAt) - killedAt) / 1000) }),
  };
}

/** @type {import("../types.js").Measure} */
export async function* measureCrash({ newClient, killAndRestart }, { mock, onIdle }) {
  assert(newClient && killAndRestart);
  const [inAnswer, inTool] = ["answer", "tool"].map((place) =>
    Array.from({ length: RUNS_PER_CASE }, (_, index) => {
      const prompt = `${place} ${index}`;
      return { prompt, client: newClient(prompt), screen: new Screen() };
    }),
  );
  const followed = Promise.all(
    [...inAnswer, ...inTool].map(async (run) => follow(run, await run.client.start())),
  );
  await waitUntilHeld(mock.port, inAnswer, inTool);

  const killedAt = now();
  const deadline = sleep(RECOVERY_LIMIT_MS);
  await killAndRestart();
  const restartSeconds = rounded((now() - killedAt) / 1000);
  onIdle();
  await Promise.race([followed, deadline]);

  const counts = await callJson(mock.port, "/crash/counts");
  yield { load: "crash-answer", ...summarize(inAnswer, counts, killedAt), restartSeconds };
  yield { load: "crash-tool", ...summarize(inTool, counts, killedAt), restartSeconds };
}
