// Runs examples/customers as its README says, with a scripted model.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { promisify } from "node:util";

import { SignJWT } from "jose";

import { startProvider } from "./support/provider.js";
import { ROOT, startServer } from "./support/server.js";

const env = {
  RUNWIRE_API_KEY: randomBytes(32).toString("hex"),
  RUNWIRE_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
  RUNWIRE_MODEL: "scripted/model",
  SIGNING_SECRET: randomBytes(32).toString("hex"),
  PORT: "0",
};
let folder, tool, provider, server;

before(async () => {
  // A copy, which borrows the packages that are installed here.
  folder = await mkdtemp(path.join(tmpdir(), "runwire-example-"));
  const filter = (source) => path.basename(source) !== "node_modules";
  await cp(path.join(ROOT, "examples/customers"), folder, { recursive: true, filter });
  await symlink(path.join(import.meta.dirname, "node_modules"), path.join(folder, "node_modules"));

  tool = spawn(process.execPath, ["tool.js"], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(tool.stdout), "line");
  env.ORDERS_URL = /http\S+/.exec(line)[0];
  provider = await startProvider();
  const config = (await readFile(path.join(folder, "runwire.toml"), "utf8")) + provider.config;
  server = await startServer({ config, variables: env });
  env.RUNWIRE_URL = server.url;
});

after(async () => {
  tool.kill();
  provider.stop();
  await server.stop();
  await rm(folder, { recursive: true });
});

test("each customer gets its own agent, orders, quota and bill", async () => {
  const backend = promisify(execFile)(process.execPath, ["backend.js"], { cwd: folder, env });
  for (const prompt of [/Acme.*talking to ann\./, /Globex.*talking to bob\./, /Globex.*talking to bob\./]) {
    const call = await provider.next();
    assert.match(call.body.messages[0].content, prompt);
    // What the model says of the customer counts for nothing.
    call.toolCall("orders", { customer: "acme" }).finish();
    const answer = await provider.next();
    answer.text(answer.body.messages.at(-1).content).finish();
  }

  assert.deepEqual((await backend).stdout.trimEnd().split("\n"), [
    'acme:ann: [{"item":"anvil","status":"shipped"}]',
    "globex:bob: Error: the credential `shop` is missing; the user must connect that account",
    'globex:bob: [{"item":"globe","status":"delayed"}]',
    "acme:ann: That is all for today.",
    "acme used 240 tokens, for $0.0008",
    "globex used 480 tokens, for $0.0016",
  ]);
});

test("the tool takes only a token that is signed for its body", async () => {
  async function status({ secret = env.SIGNING_SECRET, tool = "orders", body = "{}" }) {
    const body_sha256 = createHash("sha256").update("{}").digest("hex");
    const claims = new SignJWT({ iss: "runwire", tool, body_sha256, context: { customer: "acme" } });
    const token = await claims.setProtectedHeader({ alg: "HS256" }).sign(Buffer.from(secret));
    const headers = { "Runwire-Token": token, Authorization: "Bearer shop-token-of-ann" };
    return (await fetch(env.ORDERS_URL, { method: "POST", headers, body })).status;
  }
  const calls = [{}, { secret: "x".repeat(64) }, { tool: "refund" }, { body: '{"all":true}' }];
  assert.deepEqual(await Promise.all(calls.map(status)), [200, 403, 403, 403]);
});
