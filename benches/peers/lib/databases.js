// A fresh Postgres or Redis, for one step.

import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { freePort, startProgram } from "./processes.js";

const run = promisify(execFile);

/** The newest where Debian installs it, or else the one on PATH. */
function postgresFolder() {
  const debian = fs.globSync("/usr/lib/postgresql/*/bin").sort().reverse();
  const folders = [...debian, ...(process.env.PATH ?? "").split(":")];
  const found = folders.find((folder) => fs.existsSync(`${folder}/initdb`));
  if (!found) throw new Error("Postgres is not installed. On Debian: apt-get install postgresql");
  return found;
}

/** Postgres refuses to run as root. */
function postgresUser() {
  if (process.getuid?.() !== 0) return undefined;
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
  return { uid, gid };
}

/**
 * It has Postgres's default settings, so `fsync` and synchronous commit are on.
 * @param {string} dir
 */
export async function startPostgres(dir) {
  const bin = postgresFolder();
  const user = postgresUser();
  const data = `${dir}/postgres`;
  fs.mkdirSync(data);
  if (user) fs.chownSync(data, user.uid, user.gid);
  const options = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C.UTF-8"];
  await run(`${bin}/initdb`, [...options, data], { ...user, cwd: dir });

  const port = await freePort();
  const address = ["-h", "127.0.0.1", "-p", `${port}`];
  const command = [`${bin}/postgres`, "-D", data, ...address, "-c", "unix_socket_directories="];
  // SIGKILL would leave its shared memory behind.
  const { pid } = await startProgram({ name: "postgres", dir, command, user, stopSignal: "SIGQUIT" }, () =>
    run(`${bin}/pg_isready`, [...address, "-U", "postgres"]),
  );
  return { pid, url: `postgresql://postgres@127.0.0.1:${port}/postgres` };
}

/**
 * It stores nothing on disk.
 * @param {string} dir
 */
export async function startRedis(dir) {
  const port = await freePort();
  const command = ["redis-server", "--bind", "127.0.0.1", "--port", `${port}`, "--save", ""];
  const { pid } = await startProgram({ name: "redis", dir, command }, () =>
    run("redis-cli", ["-p", `${port}`, "ping"]),
  );
  return { pid, url: `redis://127.0.0.1:${port}/0` };
}
