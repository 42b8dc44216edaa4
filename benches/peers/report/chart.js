// Draws CPU per token as a bar chart, in SVG.

import { NAMES } from "./names.js";
import { format } from "./results.js";

const LOADS = { burst: "Burst: 20 runs, as fast as they go", paced: "Paced: 100 runs at 50 tokens a second" };
/** @type {Record<string, string>} */
const LABELS = { ...NAMES, aisdk: "AI SDK (stores nothing)" };
const LONGEST_BAR = 430;
const ROW_HEIGHT = 26;

/**
 * Peers that were not measured are left out.
 * @param {import("./results.js").Results} results
 */
export function chart({ figure }) {
  /** @param {string} peer */
  const costsOf = (peer) => Object.keys(LOADS).map((load) => figure(peer, load, "cpuUs"));
  const peers = Object.keys(LABELS).filter((peer) => !costsOf(peer).some(Number.isNaN));
  if (!peers.includes("runwire") || peers.length < 2) {
    throw new Error(`The chart needs the loads ${Object.keys(LOADS)} of Runwire and at least one peer`);
  }
  const costs = peers.flatMap(costsOf);
  const groupHeight = peers.length * ROW_HEIGHT + 38;
  const height = Object.keys(LOADS).length * groupHeight + 48;

  const shapes = Object.entries(LOADS).flatMap(([load, heading], group) => {
    const top = 62 + group * groupHeight;
    const bars = peers
      .map((peer) => ({ peer, label: LABELS[peer], cost: figure(peer, load, "cpuUs") }))
      .sort((a, b) => a.cost - b.cost);
    return [
      `<text x="20" y="${top}" fill="#59636e">${heading}</text>`,
      ...bars.flatMap(({ peer, label, cost }, row) => {
        const width = (cost / Math.max(...costs)) * LONGEST_BAR;
        const y = top + (row + 1) * ROW_HEIGHT;
        const [weight, fill] = peer === "runwire" ? [' font-weight="600"', "#0969da"] : ["", "#afb8c1"];
        return [
          `<text x="190" y="${y}" text-anchor="end"${weight}>${label}</text>`,
          `<rect x="200" y="${y - 15}" width="${width.toFixed(1)}" height="20" fill="${fill}"/>`,
          `<text x="${Math.round(208 + width)}" y="${y}"${weight}>${format(cost)} µs</text>`,
        ];
      }),
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 ${height}" font-family="system-ui, sans-serif" font-size="14" fill="#1f2328" role="img">
  <title>CPU per delivered token, in microseconds</title>
  <rect width="720" height="${height}" rx="8" fill="#fff"/>
  <text x="20" y="30" font-size="16" font-weight="600">CPU per delivered token, Postgres and Redis included</text>
  ${shapes.join("\n  ")}
</svg>
`;
}
