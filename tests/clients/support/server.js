// The real binary, on a private Postgres in a temporary folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

export const ROOT = path.join(import.meta.dirname, "../../..");
export const BINARY = path.resolve(ROOT, process.env.RUNWIRE_BIN ?? "target/debug/runwire");

/** `config` is the text of runwire.toml. With `key`, the server requires it and `api` sends it. */
export async function startServer({ config = "", key, variables } = {}) {
  const folder = await mkdtemp(path.join(tmpdir(), "runwire-clients-"));
  // Under root, Postgres runs as a user of its own.
  await chmod(folder, 0o755);
  await writeFile(path.join(folder, "runwire.toml"), config);
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    RUNWIRE_LISTEN: "127.0.0.1:0",
    RUNWIRE_DATA_DIR: path.join(folder, "data"),
    RUNWIRE_API_KEY: key,
    ...variables,
  };
  let child, exited;

  const server = {
    /** Changes with each start. */
    url: "",

    async start() {
      child = spawn(BINARY, { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
      let log = "";
      child.stderr.on("data", (text) => (log += text));
      exited = once(child, "exit");
      const banner = once(createInterface(child.stdout), "line");
      const [line] = await Promise.race([banner, exited]);
      server.url = /listening on (\S+)/.exec(line)?.[1] ?? assert.fail(`the server did not start:\n${log}`);
    },

    /** For more nodes on its private Postgres. */
    async databaseUrl() {
      const lock = await readFile(path.join(folder, "data/postgres/data/postmaster.pid"), "utf8");
      return `postgres://postgres@localhost/postgres?host=${lock.split("\n")[4]}`;
    },

    /** Ends the process and keeps its data, for another `start()`. */
    async kill(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },

    async stop() {
      await server.kill();
      await rm(folder, { recursive: true, force: true });
    },

    /** Resolves to the JSON of an answer, which must be a success. */
    async api(method, route, body, token = key) {
      const headers = token ? { Authorization: `Bearer ${token}` } : {};
      const response = await fetch(server.url + route, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      assert.ok(response.ok, `${method} ${route}: ${response.status} ${text}`);
      return text && JSON.parse(text);
    },
  };
  await server.start();
  return server;
}
