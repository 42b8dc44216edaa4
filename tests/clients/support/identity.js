// An identity provider: it publishes its keys, and signs end users' tokens.

import { createSign, generateKeyPairSync } from "node:crypto";
import http from "node:http";

import { listen } from "./net.js";

const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");

/** `allow` is what its users may send. */
export async function startIdentity(allow) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const keys = [{ ...publicKey.export({ format: "jwk" }), kid: "one", alg: "RS256" }];
  const server = http.createServer((_, response) =>
    response.writeHead(identity.isDown ? 500 : 200).end(JSON.stringify({ keys })),
  );
  const url = await listen(server);
  const identity = {
    isDown: false,
    /** More keys of `[auth.jwt]` may follow it. */
    config: `
      [auth.jwt]
      jwks_url = "${url}"
      issuer = "tests"
      audience = "runwire"
      allow = ${JSON.stringify(allow)}
    `,
    tokenOf(sub, lifetimeSeconds = 3600) {
      const claims = {
        sub,
        iss: "tests",
        aud: "runwire",
        exp: Math.floor(Date.now() / 1000) + lifetimeSeconds,
      };
      const signed = `${encode({ alg: "RS256", kid: "one" })}.${encode(claims)}`;
      return `${signed}.${createSign("RSA-SHA256").update(signed).sign(privateKey, "base64url")}`;
    },
    headersOf: (sub) => ({ Authorization: `Bearer ${identity.tokenOf(sub)}` }),
    stop: () => server.close().closeAllConnections(),
  };
  return identity;
}
