// The command: reads the options, runs each round's steps, and prints the report.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { CRASH_ORDER, PEERS, STEPS } from "./plan.js";
import { chart } from "./report/chart.js";
import { readResults } from "./report/results.js";
import { tables } from "./report/tables.js";
import { runRound } from "./round.js";

const ROOT = path.resolve(import.meta.dirname, "../..");
const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const LOADS = STEPS.flatMap((step) => step.loads);

const USAGE = `Usage: benches/peers/run [OPTIONS]

  --peers A,B    Only these, of: ${Object.keys(PEERS).join(", ")}
  --loads A,B    Only these, of: ${LOADS.join(", ")}
  --rounds N     How often to measure (3). With 0, only report on --out
  --out FILE     Add the results to this file, and report on all that it holds (a new file in target/peers)
  --chart        Redraw docs/production/performance.svg

RUNWIRE_BIN names a binary to measure, in place of a release build.
RUNWIRE_BASELINE_BIN names an earlier release's binary. Without it, runwire-baseline is left out.`;

/**
 * @param {string | undefined} list Names with commas, or nothing for all
 * @param {string[]} known
 */
function choose(list, known) {
  const names = list?.split(",") ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of: ${known.join(", ")}`);
  return names;
}

/**
 * @param {string[]} peers
 * @param {string[]} loads
 */
function chooseSteps(peers, loads) {
  const steps = STEPS.flatMap((step) =>
    (step.name === "crash" ? CRASH_ORDER.filter((peer) => peers.includes(peer)) : peers).map((peer) => ({
      peer,
      name: step.name,
      loads: step.loads.filter((load) => loads.includes(load) && PEERS[peer].loads.includes(load)),
    })),
  ).filter((step) => step.loads.length > 0);
  if (steps.length === 0) throw new Error("None of these peers takes any of these loads");
  return steps;
}

/** @param {string} variable */
function binaryNamedBy(variable) {
  const binary = process.env[variable];
  if (!binary) throw new Error(`${variable} is not set`);
  fs.accessSync(binary, fs.constants.X_OK);
  return path.resolve(binary);
}

function runwireBinary() {
  if (process.env.RUNWIRE_BIN) return binaryNamedBy("RUNWIRE_BIN");
  execFileSync("cargo", ["build", "--locked", "--release"], { cwd: ROOT, stdio: "inherit" });
  return `${TARGET}/release/runwire`;
}

/**
 * Builds or installs a peer's program, and returns where it is.
 * @param {import("./plan.js").Peer["program"]} program
 */
function prepare(program) {
  if (program === undefined) return "";
  if (program === "runwire") return runwireBinary();
  if (program === "baseline") return binaryNamedBy("RUNWIRE_BASELINE_BIN");
  const script = `${import.meta.dirname}/install.sh`;
  return execFileSync(script, [program], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/**
 * @param {ReturnType<typeof chooseSteps>} steps
 * @param {number} rounds
 * @param {string} out
 */
async function measure(steps, rounds, out) {
  const needed = new Set(steps.map((step) => PEERS[step.peer].program));
  const programs = new Map([...needed].map((program) => [program, prepare(program)]));
  fs.mkdirSync(path.dirname(out), { recursive: true });
  fs.appendFileSync(out, "");
  const jobs = steps.map((step) => ({ ...step, program: programs.get(PEERS[step.peer].program) ?? "" }));

  for (let count = 1; count <= rounds; count++) {
    console.error(`Round ${count} of ${rounds}`);
    const succeeded = await runRound(jobs, out);
    if (!succeeded) process.exitCode = 1;
  }
}

async function main() {
  const { values: options } = parseArgs({
    options: {
      peers: { type: "string" },
      loads: { type: "string" },
      rounds: { type: "string", default: "3" },
      out: { type: "string" },
      chart: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (options.help) return console.log(USAGE);
  if (!/^\d+$/.test(options.rounds)) throw new Error("--rounds takes a whole number");
  const rounds = Number(options.rounds);
  if (rounds === 0 && !options.out) throw new Error("--rounds 0 needs --out");
  const withBaseline = options.peers !== undefined || process.env.RUNWIRE_BASELINE_BIN;
  const peers = Object.keys(PEERS).filter((peer) => peer !== "runwire-baseline" || withBaseline);
  const steps = chooseSteps(choose(options.peers, peers), choose(options.loads, LOADS));
  const out = options.out ?? `${TARGET}/peers/${new Date().toISOString().replaceAll(":", "")}.jsonl`;

  if (rounds > 0) await measure(steps, rounds, out);
  const results = readResults(out);
  console.log(`\n${tables(results)}\n`);
  console.error(`The raw results are in ${out}`);
  if (options.chart) fs.writeFileSync(`${ROOT}/docs/production/performance.svg`, chart(results));
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
