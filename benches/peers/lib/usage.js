// The CPU time and memory of a process and its descendants, from /proc.

import fs from "node:fs";
import { rounded, sum } from "./numbers.js";

const TICK_US = 10_000;

/**
 * A process may end at any moment, and then reads as empty.
 * @param {string} file
 */
function read(file) {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/**
 * The fields of `stat` that follow the command's name, which may hold spaces.
 * @param {number} pid
 */
function stat(pid) {
  const fields = read(`/proc/${pid}/stat`)
    .replace(/^.*\) /s, "")
    .split(" ")
    .map(Number);
  const [user = 0, system = 0, childUser = 0, childSystem = 0] = fields.slice(11, 15);
  return { pid, parent: fields[1], ownTicks: user + system, reapedTicks: childUser + childSystem };
}

/**
 * A process and its descendants.
 * @param {number} root
 */
export function family(root) {
  const all = fs.readdirSync("/proc").map(Number).filter(Boolean).map(stat);
  const found = all.filter(({ pid }) => pid === root);
  for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
  return found;
}

/** @param {number} pid */
function liveThreadsUs(pid) {
  const files = fs.globSync(`/proc/${pid}/task/*`).map((thread) => `${thread}/schedstat`);
  return sum(files.map((file) => Number(read(file).split(" ")[0]))) / 1000;
}

/**
 * `schedstat` counts nanoseconds, but forgets threads that have ended. `stat` remembers them, but rounds down
 * to ticks. Neither is ever too high, so the larger one is the better.
 * @param {number} root
 */
const cpuUs = (root) =>
  sum(
    family(root).map(
      ({ pid, ownTicks, reapedTicks }) =>
        Math.max(liveThreadsUs(pid), ownTicks * TICK_US) + reapedTicks * TICK_US,
    ),
  );

/**
 * Starts to count CPU time. The function that it returns gives the microseconds since then, divided by `units`:
 * in all as `cpuUs`, and for each program, as in `postgresUs`.
 * @param {Record<string, number>} pids
 * @returns {(units: number) => { cpuUs: number } & Record<string, number>}
 */
export function countCpu(pids) {
  const programs = Object.entries(pids).map(([name, pid]) => ({ name, pid, before: cpuUs(pid) }));
  return (units) => {
    const used = programs.map(({ pid, before }) => (cpuUs(pid) - before) / units);
    const parts = programs.map(({ name }, index) => [`${name}Us`, rounded(used[index])]);
    return { cpuUs: rounded(sum(used)), ...Object.fromEntries(parts) };
  };
}

/** @param {number} root */
export const residentKiB = (root) =>
  sum(
    family(root).map(({ pid }) =>
      Number(read(`/proc/${pid}/smaps_rollup`).match(/^Rss:\s+(\d+)/m)?.[1] ?? 0),
    ),
  );

/** @param {number} root */
export const residentMiB = (root) => rounded(residentKiB(root) / 1024);
