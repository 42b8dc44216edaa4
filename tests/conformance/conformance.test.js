// MCP's conformance suite, against Runwire as a client and as a server. docs/apps/mcp.md says what is left out, and why.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { promisify, stripVTControlCharacters } from "node:util";

import { startServer } from "../clients/support/server.js";

const SUITE = path.join(import.meta.dirname, "node_modules/@modelcontextprotocol/conformance");
/** There, a server asks its question in the middle of a call, which Runwire does not offer. */
const NOT_APPLICABLE = ["elicitation-sep1034-client-defaults"];
/** The checks that call the suite's own tools, or that list prompts and resources. */
const CHECKS_LEFT_OUT = new Set([
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
  "sep-2549-prompts-list-caching-hints",
  "sep-2549-resources-list-caching-hints",
  "sep-2549-resources-templates-list-caching-hints",
]);
const SERVER_SCENARIOS = {
  "2025-11-25": [
    "server-initialize",
    "ping",
    "tools-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
  ],
  "2026-07-28": [
    "tools-list",
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
    "server-stateless",
    "caching",
    "http-header-validation",
    "input-required-result-unsupported-methods",
  ],
};

assert.match(process.version, /^v22\./);
const server = await startServer();
after(() => server.stop());
const env = { ...process.env, DATABASE_URL: await server.databaseUrl() };

/** A warning fails too. */
async function passes(...options) {
  const command = [
    "--import",
    "./loopback.js",
    path.join(SUITE, "dist/index.js"),
    ...options,
    "--timeout",
    "120000",
  ];
  const run = promisify(execFile)(process.execPath, command, { cwd: import.meta.dirname, env });
  const { stdout, stderr, code = 0 } = await run.catch((error) => error);
  const output = stripVTControlCharacters(stdout + stderr);
  const failed = Array.from(output.matchAll(/\[(\S+) *\] FAILURE/g), ([, id]) => id);
  assert.ok(
    failed.every((id) => CHECKS_LEFT_OUT.has(id)),
    output,
  );
  assert.match(output, new RegExp(`Passed: [1-9]\\d*/\\d+, ${failed.length} failed, 0 warnings`));
  assert.ok(code === 0 || failed.length > 0, output);
}

function requiredOfClients(revision) {
  const text = readFileSync(path.join(SUITE, `requirements/${revision}.yaml`), "utf8");
  const list = text.slice(text.search(/^client:/m), text.search(/^not_scored:/m));
  return Array.from(list.matchAll(/^ +- (\S+)/gm), ([, name]) => name);
}

for (const [revision, ofServers] of Object.entries(SERVER_SCENARIOS)) {
  const ofClients = requiredOfClients(revision).filter((name) => !NOT_APPLICABLE.includes(name));
  assert.ok(ofClients.includes("tools_call"));
  describe(revision, { concurrency: 3 }, () => {
    const of = (scenario) => ["--scenario", scenario, "--spec-version", revision];
    for (const scenario of ofClients)
      test(`client: ${scenario}`, () =>
        passes("client", "--command", `${process.execPath} client.js`, ...of(scenario)));
    for (const scenario of ofServers)
      test(`server: ${scenario}`, () => passes("server", "--url", `${server.url}/mcp`, ...of(scenario)));
  });
}
