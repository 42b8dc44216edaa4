// Nchan, a pub/sub module for nginx. It stores nothing on disk.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { now } from "../lib/numbers.js";
import { freePort, startListener } from "../lib/processes.js";

/** About the size of one of Runwire's. */
const EVENT_BYTES = 200;
/** Nchan needs this folder of Debian's nginx, and refuses the directive that would name another. */
const TEMP_PATH = "/var/lib/nginx/body";

/** Under root, nginx gives the folder to its workers' user. So that user is the one who has it already. */
function tempPathOwner() {
  try {
    fs.mkdirSync(TEMP_PATH, { recursive: true });
  } catch (cause) {
    throw new Error(`Nchan needs a folder. Run: sudo mkdir -p ${TEMP_PATH}`, { cause });
  }
  return execFileSync("stat", ["--printf=%U %G", TEMP_PATH], { encoding: "utf8" });
}

/**
 * @param {string} program
 * @param {number} port
 */
const config = (program, port) => `
load_module ${program}/usr/lib/nginx/modules/ngx_nchan_module.so;
user ${tempPathOwner()};
daemon off; worker_processes 1; worker_rlimit_nofile 16000; pid nginx.pid; error_log stderr;
events { worker_connections 8192; }
http {
  access_log off; keepalive_requests 100000;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {
    listen 127.0.0.1:${port} backlog=4096;
    location /health { return 200; }
    location /pub { nchan_publisher; nchan_channel_id one; nchan_message_buffer_length 1000; }
    location /sub { nchan_subscriber eventsource; nchan_channel_id one; nchan_subscriber_first_message newest; }
  }
}
`;

/**
 * @param {number} port
 * @param {number} events
 * @param {number} gapMs
 */
async function publish(port, events, gapMs) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true }).resume();
  const began = now();
  for (let sent = 0; sent < events; sent++) {
    const wait = began + sent * gapMs - now();
    if (wait > 0) await sleep(wait);
    const event = `"@${Math.round(now() * 1000)}@"`.padStart(EVENT_BYTES, "x");
    socket.write(`POST /pub HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${EVENT_BYTES}\r\n\r\n${event}`);
  }
}

/**
 * @param {import("../types.js").Setup} setup
 * @returns {Promise<import("../types.js").Server>}
 */
export async function start({ program, dir }) {
  const port = await freePort();
  fs.writeFileSync(`${dir}/nginx.conf`, config(program, port));
  const command = [`${program}/usr/sbin/nginx`, "-e", "stderr", "-p", dir, "-c", "nginx.conf"];
  const { pid, startMs } = await startListener({ name: "nginx", dir, command }, port, "/health");
  return {
    port,
    startMs,
    pids: { server: pid },
    openChannel: async () => ({ path: "/sub", publish: (events, gapMs) => publish(port, events, gapMs) }),
  };
}
