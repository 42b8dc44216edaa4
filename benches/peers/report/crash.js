// The tables of the crash load: what became of the runs, and how each server was set up.

import { median } from "../lib/numbers.js";
import { RECOVERY_LIMIT_MS, RUNS_PER_CASE } from "../loads/crash.js";
import { ANSWER_TOKENS } from "../mock/fixtures.js";
import { markdown } from "./markdown.js";
import { NAMES } from "./names.js";
import { format } from "./results.js";

/** @import { Results } from "./results.js" */

const SERVERS = [
  { peer: "runwire", name: NAMES.runwire, setting: "Its defaults. A lease lasts 6 s" },
  {
    peer: "aisdk-durable",
    name: NAMES.aisdk,
    setting: "`WorkflowAgent` 1.0 on Workflow 4 with its Postgres World. It takes its runs up again as it starts",
  },
  {
    peer: "mastra-durable",
    name: NAMES.mastra,
    setting: "A durable agent with automatic recovery, and its events in Redis. A lease lasts 15 s",
  },
  {
    peer: "agno-durable",
    name: NAMES.agno,
    setting:
      "Background runs on the durable queue with three attempts, a checkpoint after each tool call, and events in Redis. A lease lasts 60 s",
  },
  {
    peer: "aegra-redis",
    name: NAMES["aegra-redis"],
    setting: 'Redis workers and `durability="sync"`. A lease lasts 30 s, and is checked every 15 s',
  },
  {
    peer: "langgraph",
    name: NAMES.langgraph,
    setting:
      '`durability="sync"` and `stream_resumable`. It saves its state every 10 s, and the kill comes after that. This is not the production server, which needs a licence',
  },
];

const CASES = { "crash-answer": "Killed in mid-answer", "crash-tool": "Killed in mid-tool" };

const COUNTS = {
  tokensLost: "Tokens lost",
  tokensTwice: "Tokens shown twice",
  tokensWithdrawn: "Tokens withdrawn",
  toolsTwice: "Tools that ran twice",
  toolsWithoutResult: "Tools reported as of unknown outcome",
  runsFailed: "Runs that failed",
  runsUnended: "Runs that never ended",
};

/**
 * A count is that of the worst round, because a median could hide a loss.
 * @param {Results} results
 * @param {string} peer
 * @param {string} load
 */
function cells({ values }, peer, load) {
  const counts = Object.keys(COUNTS).map((field) => Math.max(...values(peer, load, field)));
  const seconds = format(median(values(peer, load, "seconds")));
  return [...counts.map((count) => count.toLocaleString("en-US")), seconds || "Never"];
}

/** @param {Results} results */
export function crashTables(results) {
  const servers = SERVERS.filter(({ peer }) => results.values(peer, "crash-answer", "tokensLost").length > 0);
  if (servers.length === 0) return [];
  const rows = Object.entries(CASES).flatMap(([load, label]) =>
    servers.map(({ peer, name }) => [`${label}: ${name}`, ...cells(results, peer, load)]),
  );
  const settings = servers.map(({ name, setting }) => `| ${name} | ${setting} |`);
  return [
    markdown(["After a crash", ...Object.values(COUNTS), "Seconds until the run went on"], rows),
    `Each row counts ${RUNS_PER_CASE} runs, each of one tool call and ${ANSWER_TOKENS} tokens, ` +
      `for up to ${RECOVERY_LIMIT_MS / 1000} s after the kill. Leases have their default lengths.`,
    ["| Server | Its most durable setting |", "|---|---|", ...settings].join("\n"),
  ];
}
