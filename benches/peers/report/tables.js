// The results as Markdown tables. Rows and columns that were not measured are left out.

import { format } from "./results.js";

/** @import { Results } from "./results.js" */
/** @typedef {[label: string, load: string, field: string, divisor?: number]} Row */

/** @type {{ peers: Record<string, string>, rows: Row[] }[]} */
const COMPARISONS = [
  {
    peers: { runwire: "Runwire", aisdk: "AI SDK", aegra: "Aegra", "aegra-redis": "Aegra with Redis" },
    rows: [
      ["Burst: CPU per token, µs", "burst", "cpuUs"],
      ["Burst: tokens a second", "burst", "tokensPerSecond"],
      ["Paced: CPU per token, µs", "paced", "cpuUs"],
      ["Paced: p99 delay, ms", "paced", "p99Ms"],
      ["Light: CPU per token, µs", "light", "cpuUs"],
      ["Light: p99 delay, ms", "light", "p99Ms"],
      ["Agent: CPU per run, ms", "agent", "cpuUs", 1000],
      ["Agent: time per run, ms", "agent", "runMs"],
      ["From POST to the first token, ms", "first-token", "firstTokenMs"],
      ["Idle: the server's memory, MiB", "idle", "memoryMiB"],
    ],
  },
  {
    peers: { runwire: "Runwire", nchan: "Nchan" },
    rows: [
      ["Fan-out: deliveries per CPU second", "fanout", "perCpuSecond"],
      ["Fan-out: p99 delay, ms", "fanout", "p99Ms"],
      ["Memory per idle subscriber, KiB", "idle-subscriber", "memoryKiB"],
    ],
  },
  {
    peers: { direct: "No server: the client reads from the mock" },
    rows: [
      ["Paced: p99 delay, ms", "paced", "p99Ms"],
      ["Light: p99 delay, ms", "light", "p99Ms"],
      ["From POST to the first token, ms", "first-token", "firstTokenMs"],
    ],
  },
];

const PROTOCOLS = { "runwire-openai": "`/v1/chat/completions`", "runwire-aisdk": "The AI SDK's protocol" };

/** @type {[label: string, load: string, field: string, of: string, to: string][]} */
const RATIOS = [
  ["Burst CPU per token, Aegra to Runwire", "burst", "cpuUs", "aegra", "runwire"],
  ["Paced CPU per token, Aegra to Runwire", "paced", "cpuUs", "aegra", "runwire"],
  ["Paced CPU per token, AI SDK to Runwire", "paced", "cpuUs", "aisdk", "runwire"],
  ["First token, AI SDK to Runwire", "first-token", "firstTokenMs", "aisdk", "runwire"],
  ["Light load's p99 delay, Runwire to AI SDK", "light", "p99Ms", "runwire", "aisdk"],
  ["Fan-out per CPU second, Runwire to Nchan", "fanout", "perCpuSecond", "runwire", "nchan"],
  ["Memory per subscriber, Runwire to Nchan", "idle-subscriber", "memoryKiB", "runwire", "nchan"],
  ["Idle memory, AI SDK to Runwire", "idle", "memoryMiB", "aisdk", "runwire"],
];

/**
 * @param {string[]} head
 * @param {string[][]} rows Each starts with its label
 */
function markdown(head, rows) {
  const filled = rows.filter((row) => row.slice(1).some(Boolean));
  if (filled.length === 0) return "";
  /** @param {string[]} cells */
  const measured = (cells) => cells.filter((_, column) => filled.some((row) => row[column]));
  const [first, ...rest] = [head, ...filled].map((cells) => `| ${measured(cells).join(" | ")} |`);
  return [first, `|---|${"--:|".repeat(measured(head).length - 1)}`, ...rest].join("\n");
}

/** @param {Results} results */
function comparisonTables({ rounds, figure }) {
  const title = rounds === 1 ? "One round" : `Median of ${rounds} rounds`;
  return COMPARISONS.map(({ peers, rows }) =>
    markdown(
      [title, ...Object.values(peers)],
      rows.map(([label, load, field, divisor = 1]) => [
        label,
        ...Object.keys(peers).map((peer) => format(figure(peer, load, field) / divisor)),
      ]),
    ),
  );
}

/** @param {Results} results */
function protocolTable({ figure }) {
  const rows = Object.entries(PROTOCOLS).flatMap(([peer, label]) =>
    ["burst", "paced"].map((load) => {
      const cost = figure(peer, load, "cpuUs");
      const multiple = cost / figure("runwire", load, "cpuUs");
      return [`${label}, ${load}`, format(cost), format(multiple)];
    }),
  );
  return markdown(["Runwire through", "CPU per token, µs", "Times the native stream's"], rows);
}

/** @param {Results} results */
function ratioTable({ figure }) {
  const rows = RATIOS.map(([label, load, field, of, to]) => [
    label,
    format(figure(of, load, field) / figure(to, load, field)),
  ]);
  return markdown(["Ratio", "Measured"], rows);
}

/** @param {Results} results */
export const tables = (results) =>
  [...comparisonTables(results), protocolTable(results), ratioTable(results)].filter(Boolean).join("\n\n");
