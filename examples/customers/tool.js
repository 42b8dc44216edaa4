// A tool that serves every customer. It learns whom a call is for from Runwire-Token, never from the model.

import { createHash } from "node:crypto";
import http from "node:http";
import { buffer } from "node:stream/consumers";

import { jwtVerify } from "jose";

const SECRET = new TextEncoder().encode(process.env.SIGNING_SECRET);

// Sample data in place of each customer's shop: the orders that a user's own token opens.
const SHOPS = {
  acme: new Map([["shop-token-of-ann", [{ item: "anvil", status: "shipped" }]]]),
  globex: new Map([["shop-token-of-bob", [{ item: "globe", status: "delayed" }]]]),
};

/** The call's claims. Throws unless Runwire signed this body, for this tool, in the last five minutes. */
async function verify(request) {
  const rules = { algorithms: ["HS256"], issuer: "runwire" };
  const { payload } = await jwtVerify(request.headers["runwire-token"], SECRET, rules);
  const hash = createHash("sha256").update(await buffer(request));
  if (payload.tool !== "orders" || payload.body_sha256 !== hash.digest("hex")) {
    throw new Error("the token is of another call");
  }
  return payload;
}

const server = http.createServer(async (request, response) => {
  const claims = await verify(request).catch(() => null);
  // Not 401, which tells Runwire that the user's credential is at fault.
  if (!claims) return response.writeHead(403).end("Runwire-Token is not valid");

  const token = request.headers.authorization?.replace("Bearer ", "");
  const orders = SHOPS[claims.context.customer]?.get(token);
  if (!orders) return response.writeHead(401).end();
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(orders));
});

server.listen(process.env.PORT ?? 9000, "127.0.0.1", () => {
  console.log(`The orders tool is at http://127.0.0.1:${server.address().port}/orders`);
});
