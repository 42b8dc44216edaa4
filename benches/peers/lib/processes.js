// Starts programs, waits until they are ready, and stops them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "./client.js";
import { now } from "./numbers.js";
import { family } from "./usage.js";

/**
 * @typedef {object} Program
 * @property {string} name Names its log
 * @property {string} dir Its working folder, which also takes the log
 * @property {string[]} command
 * @property {Record<string, string>} [env]
 * @property {{ uid?: number, gid?: number }} [user]
 * @property {NodeJS.Signals} [stopSignal]
 */

/** @typedef {{ pid: number, port: number, startMs: number, killAndRestart: () => Promise<unknown> }} Listener */

const START_LIMIT_MS = 60_000;

/** @type {(() => Promise<unknown>)[]} */
const stops = [];

/** @returns {Promise<number>} */
export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {number} pid */
function killIfAlive(pid) {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "ESRCH") throw error;
  }
}

/**
 * Starts a program without the caller's variables, so that it sees no keys or proxies.
 * @param {Program} program
 * @param {() => Promise<unknown>} probe Rejects until the program is ready
 */
export async function startProgram({ name, dir, command, env, user, stopSignal = "SIGKILL" }, probe) {
  const log = fs.openSync(`${dir}/${name}.log`, "a");
  const launchedAt = now();
  const child = spawn(command[0], command.slice(1), {
    ...user,
    cwd: dir,
    env: { PATH: process.env.PATH, HOME: dir, ...env },
    detached: true,
    stdio: ["ignore", log, log],
  });
  await once(child, "spawn");
  const pid = Number(child.pid);
  const running = () => child.exitCode === null && child.signalCode === null;
  stops.push(async () => running() && process.kill(-pid, stopSignal) && once(child, "exit"));
  async function kill() {
    const exited = once(child, "exit");
    // A descendant may have left the process group.
    for (const member of family(pid)) killIfAlive(member.pid);
    await exited;
  }

  while (running() && now() - launchedAt < START_LIMIT_MS) {
    try {
      await probe();
      return { pid, kill, startMs: Math.round(now() - launchedAt) };
    } catch {
      await sleep(20);
    }
  }
  throw new Error(`${name} did not start`);
}

/**
 * Starts a program that is ready once it answers a GET.
 * @param {Program} program
 * @param {number} port
 * @param {string} path
 * @returns {Promise<Listener>}
 */
export async function startListener(program, port, path) {
  const start = () => startProgram(program, async () => (await request(port, path)).resume());
  const { pid, kill, startMs } = await start();
  return { pid, port, startMs, killAndRestart: () => kill().then(start) };
}

/** The newest first, so that none loses what it depends on. */
export async function stopAll() {
  while (stops.length > 0) await stops.pop()?.();
}
