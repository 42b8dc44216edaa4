// Makes tickets end within a test. The shortest that the server gives lasts ten minutes.

import { execFile } from "node:child_process";
import { chmod, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

const LIFETIME_MS = 2500;

/** A place for a server's private Postgres that the test knows. Start the server with its `variables`. */
export async function dataFolder() {
  const folder = await mkdtemp(path.join(tmpdir(), "runwire-data-"));
  // Under root, Postgres runs as a user of its own.
  await chmod(folder, 0o755);
  return {
    variables: { RUNWIRE_DATA_DIR: path.join(folder, "data") },
    async sql(statement) {
      const lock = await readFile(path.join(folder, "data/postgres/data/postmaster.pid"), "utf8");
      const [port, socket] = lock.split("\n").slice(3);
      await promisify(execFile)("psql", ["-h", socket, "-p", port, "-U", "postgres", "-c", statement]);
    },
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** Each ticket that `page` gets ends soon. With `isAnnounced`, its `expires_at` says so. */
export function expireTickets(page, data, { isAnnounced = false } = {}) {
  return page.route(/\/tickets$/, async (route) => {
    const response = await route.fetch();
    const expires_at = new Date(Date.now() + LIFETIME_MS).toISOString();
    await data.sql(`UPDATE runwire.tickets SET expires_at = least(expires_at, '${expires_at}')`);
    const grant = await response.json();
    await route.fulfill({ response, json: isAnnounced ? { ...grant, expires_at } : grant });
  });
}
