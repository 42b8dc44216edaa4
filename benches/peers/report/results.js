// Reads a file of results, and gives their medians.

import fs from "node:fs";
import { median } from "../lib/numbers.js";

/**
 * @typedef {object} Results
 * @property {number} rounds The most that any peer's load has
 * @property {(peer: string, load: string, field: string) => number} figure NaN if it was not measured
 * @property {(peer: string, load: string, field: string) => number[]} values Those of all samples that have the field
 */

/**
 * A figure is the median over the rounds, of each round's median over its samples.
 * @param {string} file
 * @returns {Results}
 */
export function readResults(file) {
  const lines = fs.readFileSync(file, "utf8").split("\n").filter(Boolean);
  const samples = lines.map((line) => JSON.parse(line));
  /**
   * @param {string} peer
   * @param {string} load
   */
  function roundsOf(peer, load) {
    const matching = samples.filter((sample) => sample.peer === peer && sample.load === load);
    return [...Map.groupBy(matching, (sample) => sample.round).values()];
  }
  return {
    rounds: Math.max(0, ...samples.map(({ peer, load }) => roundsOf(peer, load).length)),
    figure: (peer, load, field) =>
      median(roundsOf(peer, load).map((round) => median(round.map((sample) => sample[field])))),
    values: (peer, load, field) =>
      roundsOf(peer, load)
        .flat()
        .flatMap((sample) => sample[field] ?? []),
  };
}

/**
 * Three significant digits, since more would be noise.
 * @param {number} value
 */
export const format = (value) =>
  Number.isNaN(value) ? "" : value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
