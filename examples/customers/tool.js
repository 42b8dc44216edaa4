// Tools that serve every customer. They learn whom a call is for from Runwire-Token, never from the model.

import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";

import { jwtVerify } from "jose";

/** @import { IncomingMessage, ServerResponse } from "node:http" */

const SECRET = new TextEncoder().encode(process.env.SIGNING_SECRET);

// Sample data in place of each customer's shop.
const ORDERS = [
  { tenant: "acme", owner: "jwt:acme-user", item: "anvil", status: "shipped" },
  { tenant: "globex", owner: "jwt:globex-user", item: "globe", status: "delayed" },
];

/**
 * The call's claims. Throws unless Runwire signed this body, for this tool, in the last five minutes.
 * @param {string} tool
 * @param {string} token
 * @param {Buffer} body
 */
async function verify(tool, token, body) {
  const { payload } = await jwtVerify(token, SECRET, { algorithms: ["HS256"], issuer: "runwire" });
  if (payload.tool !== tool || payload.body_sha256 !== createHash("sha256").update(body).digest("hex")) {
    throw new Error("the token is of another call");
  }
  return payload;
}

/**
 * @param {string} tool
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 */
export async function answerCall(tool, request, response) {
  const body = await buffer(request);
  const claims = await verify(tool, String(request.headers["runwire-token"]), body).catch(() => null);
  if (!claims) return response.writeHead(403).end("Runwire-Token is not valid");

  // An owner's name is unique only within its tenant, so both must match.
  const orders = ORDERS.filter(({ tenant, owner }) => tenant === claims.tenant && owner === claims.sub);
  if (tool === "refund") {
    const order = orders.find(({ item }) => item === JSON.parse(String(body)).item);
    if (!order) return response.writeHead(404).end("The user has no such order");
    order.status = "refunded";
  }
  response.end(JSON.stringify(orders.map(({ item, status }) => ({ item, status }))));
}
