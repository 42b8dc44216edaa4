// The tables of ratios between Runwire's figures and its peers'.

import { markdown } from "./markdown.js";
import { NAMES } from "./names.js";
import { format } from "./results.js";

/** @import { Results } from "./results.js" */
/** @typedef {[label: string, load: string, field: string, of: string, to: string]} Ratio */

const PEERS = Object.keys(NAMES).filter((peer) => peer !== "runwire");
const STORING_PEERS = PEERS.filter((peer) => peer !== "aisdk");

/** @type {Ratio[]} */
const OTHER_RATIOS = [
  ["Paced CPU per token, Aegra to Runwire", "paced", "cpuUs", "aegra", "runwire"],
  ["Fan-out per CPU second, Runwire to Nchan", "fanout", "perCpuSecond", "runwire", "nchan"],
  ["Memory per subscriber, Runwire to Nchan", "idle-subscriber", "memoryKiB", "runwire", "nchan"],
  ["Idle memory, AI SDK to Runwire", "idle", "memoryMiB", "aisdk", "runwire"],
];

/**
 * Those that were measured, from the lowest figure to the highest.
 * @param {string[]} peers
 * @param {(peer: string) => number} figureOf
 */
const ranked = (peers, figureOf) =>
  peers.filter((peer) => !Number.isNaN(figureOf(peer))).sort((a, b) => figureOf(a) - figureOf(b));

/**
 * @param {Results} results
 * @returns {Ratio[]}
 */
function mainRatios({ figure }) {
  const fastest = ranked(PEERS, (peer) => figure(peer, "first-token", "firstTokenMs")).at(0) ?? "";
  const best = ranked(STORING_PEERS, (peer) => figure(peer, "short", "runsPerSecond")).at(-1) ?? "";
  const firstToken = `First token, the fastest peer (${NAMES[fastest]}) to Runwire`;
  const shortRuns = `Short runs a second, Runwire to the best peer that stores them (${NAMES[best]})`;
  return [
    [firstToken, "first-token", "firstTokenMs", fastest, "runwire"],
    ["Light load's p99 delay, Runwire to AI SDK", "light", "p99Ms", "runwire", "aisdk"],
    ["Paced p99 delay, as a share of the baseline's", "paced", "p99Ms", "runwire", "runwire-baseline"],
    ["Paced CPU per token, AI SDK to Runwire", "paced", "cpuUs", "aisdk", "runwire"],
    ["Burst CPU per token, Aegra to Runwire", "burst", "cpuUs", "aegra", "runwire"],
    ["CPU per agent run, AI SDK to Runwire", "agent", "cpuUs", "aisdk", "runwire"],
    [shortRuns, "short", "runsPerSecond", "runwire", best],
  ];
}

/** @param {Results} results */
export function ratioTables(results) {
  const { figure } = results;
  /** @param {Ratio} ratio */
  const row = ([label, load, field, of, to]) => [
    label,
    format(figure(of, load, field) / figure(to, load, field)),
  ];
  return [
    markdown(["Ratio", "Measured"], mainRatios(results).map(row)),
    markdown(["Other ratio", "Measured"], OTHER_RATIOS.map(row)),
  ];
}
