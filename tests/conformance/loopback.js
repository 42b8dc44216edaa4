// Loaded into the suite, whose servers would otherwise listen on every interface.

import net from "node:net";

const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, ...rest) {
  const hasHost = typeof port !== "number" || typeof rest[0] === "string";
  if (hasHost) return listen.call(this, port, ...rest);
  // Unlike a host's name, this binds at once, and the suite reads the port at once.
  const handle = net._createServerHandle("127.0.0.1", port, 4);
  return listen.call(this, handle, ...rest);
};
