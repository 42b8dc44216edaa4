// Draws CPU per token as a bar chart, in SVG.

import { format } from "./results.js";

const LOADS = { burst: "Burst: 20 runs, as fast as they go", paced: "Paced: 100 runs at 50 tokens a second" };
const PEERS = {
  runwire: "Runwire",
  aisdk: "AI SDK (stores nothing)",
  aegra: "Aegra",
  "aegra-redis": "Aegra with Redis",
};
const LONGEST_BAR = 430;

/** @param {import("./results.js").Results} results */
export function chart({ figure }) {
  const costs = Object.keys(LOADS).flatMap((load) =>
    Object.keys(PEERS).map((peer) => figure(peer, load, "cpuUs")),
  );
  if (costs.some(Number.isNaN)) {
    throw new Error(`The chart needs the loads ${Object.keys(LOADS)} of the peers ${Object.keys(PEERS)}`);
  }

  const shapes = Object.entries(LOADS).flatMap(([load, heading], group) => [
    `<text x="20" y="${62 + group * 160}" fill="#59636e">${heading}</text>`,
    ...Object.entries(PEERS).flatMap(([peer, label], row) => {
      const cost = figure(peer, load, "cpuUs");
      const width = (cost / Math.max(...costs)) * LONGEST_BAR;
      const y = 90 + group * 160 + row * 30;
      const [weight, fill] = peer === "runwire" ? [' font-weight="600"', "#0969da"] : ["", "#afb8c1"];
      return [
        `<text x="190" y="${y}" text-anchor="end"${weight}>${label}</text>`,
        `<rect x="200" y="${y - 16}" width="${width.toFixed(1)}" height="22" fill="${fill}"/>`,
        `<text x="${Math.round(208 + width)}" y="${y}"${weight}>${format(cost)} µs</text>`,
      ];
    }),
  ]);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 372" font-family="system-ui, sans-serif" font-size="14" fill="#1f2328" role="img">
  <title>CPU per delivered token, in microseconds</title>
  <rect width="720" height="372" rx="8" fill="#fff"/>
  <text x="20" y="30" font-size="16" font-weight="600">CPU per delivered token, Postgres and Redis included</text>
  ${shapes.join("\n  ")}
</svg>
`;
}
