import { once } from "node:events";
import net from "node:net";

/** Listens on a free port, and resolves to the server's URL. */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * A TCP proxy to wherever `server` listens now, so a page keeps its address across a restart.
 * `cut()` drops every connection and refuses new ones until `mend()`.
 */
export async function startProxy(server) {
  const sockets = new Set();
  let broken = false;
  const proxy = net.createServer((client) => {
    if (broken) return client.destroy();
    const upstream = net.connect(new URL(server.url).port, "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on("close", () => sockets.delete(from));
      from.on("error", () => to.destroy());
      from.pipe(to);
    }
  });

  function cut() {
    broken = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: await listen(proxy),
    cut,
    mend: () => void (broken = false),
    stop() {
      cut();
      proxy.close();
    },
  };
}
