// The results as Markdown tables.

import { crashTables } from "./crash.js";
import { markdown } from "./markdown.js";
import { NAMES } from "./names.js";
import { ratioTables } from "./ratios.js";
import { format } from "./results.js";

/** @import { Results } from "./results.js" */
/** @typedef {[label: string, load: string, field: string, divisor?: number]} Row */

/** @type {{ peers: Record<string, string>, rows: Row[] }[]} */
const COMPARISONS = [
  {
    peers: NAMES,
    rows: [
      ["Burst: CPU per token, µs", "burst", "cpuUs"],
      ["Burst: tokens a second", "burst", "tokensPerSecond"],
      ["Paced: CPU per token, µs", "paced", "cpuUs"],
      ["Paced: p99 delay, ms", "paced", "p99Ms"],
      ["Light: CPU per token, µs", "light", "cpuUs"],
      ["Light: p99 delay, ms", "light", "p99Ms"],
      ["Short runs a second", "short", "runsPerSecond"],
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
export const tables = (results) =>
  [...comparisonTables(results), protocolTable(results), ...ratioTables(results), ...crashTables(results)]
    .filter(Boolean)
    .join("\n\n");
