// Signing in, and refreshing a user's credential, against a real OAuth server.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import http from "node:http";
import { after, before, beforeEach, test } from "node:test";

import { createRemoteJWKSet, jwtVerify } from "jose";

import { listen } from "./support/net.js";
import { CLIENT_SECRET, startOAuth } from "./support/oauth.js";
import { startProvider } from "./support/provider.js";
import { startServer } from "./support/server.js";

const RUNWIRE = "urn:example:runwire";
const CRM = "urn:example:crm";
/** Each is an OAuth client, and a credential and a tool of the same name. */
const CLIENTS = {
  basic: `client_secret = "${CLIENT_SECRET}"`,
  post: `client_secret = "${CLIENT_SECRET}"\nclient_auth = "post"`,
  public: "",
};
let oauth, crm, provider, server;

/** A tool that says whose token it was given. `expire()` makes it refuse those that it has seen. */
async function startCrm() {
  const keys = createRemoteJWKSet(new URL(`${oauth.url}/jwks`));
  const [seen, expired] = [new Set(), new Set()];
  const tool = http.createServer(async (request, response) => {
    const token = request.headers.authorization.replace("Bearer ", "");
    const verified = await jwtVerify(token, keys, { audience: CRM }).catch(() => null);
    if (!verified || expired.has(token)) return response.writeHead(401).end();
    seen.add(token);
    response.end(`${verified.payload.sub} ${decodeURIComponent(request.headers["runwire-context"])}`);
  });
  return {
    url: await listen(tool),
    expire: () => seen.forEach((token) => expired.add(token)),
    stop: () => tool.close().closeAllConnections(),
  };
}

before(async () => {
  [oauth, provider] = await Promise.all([startOAuth(), startProvider()]);
  crm = await startCrm();
  const tools = Object.entries(CLIENTS).map(
    ([name, secret]) => `
      [credentials.${name}]
      token_url = "${oauth.url}/token"
      client_id = "${name}"
      ${secret}

      [tools.${name}]
      url = "${crm.url}"
      credential = "${name}"
    `,
  );
  const config = `
    [auth.jwt]
    jwks_url = "${oauth.url}/jwks"
    issuer = "${oauth.url}"
    audience = "${RUNWIRE}"
    context_claims = ["org"]

    [agents.default]
    model = "scripted/model"
    tools = ${JSON.stringify(Object.keys(CLIENTS))}
  `;
  const variables = { RUNWIRE_ENCRYPTION_KEY: randomBytes(32).toString("base64") };
  server = await startServer({ config: [config, provider.config, ...tools].join("\n"), variables });
});

beforeEach(() => void oauth.refreshes.splice(0));

after(async () => {
  [oauth, crm, provider].forEach((part) => part.stop());
  await server.stop();
});

/** Signs in, and returns a function that calls Runwire as that user. */
async function signIn(user, audience = RUNWIRE) {
  const { access_token } = await oauth.signIn(user, "public", audience);
  const headers = { Authorization: `Bearer ${access_token}` };
  return async (method, path, body) =>
    (await fetch(server.url + path, { method, headers, body: JSON.stringify(body) })).json();
}

/** The user connects the CRM. Its token is stored as expired, so the first call must refresh it. */
async function connect(api, user, client) {
  const { access_token: token, refresh_token } = await oauth.signIn(user, client, CRM);
  const stored = await api("PUT", `/v1/credentials/${client}`, {
    token,
    refresh_token,
    expires_at: new Date(),
  });
  assert.equal(stored.owner, `jwt:${user}`);
  return refresh_token;
}

/** Makes a run that calls the tool so many times at once, and returns what the model is told. */
async function results(api, tool, times = 1) {
  const run = api("POST", "/v1/runs", { input: "Go", stream: false });
  const call = await provider.next();
  for (let count = 0; count < times; count++) call.toolCall(tool, {});
  call.finish();
  const answer = await provider.next();
  answer.text("Done").finish();
  assert.equal((await run).status, "completed");
  return answer.body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
}

test("a token for another audience does not sign in", async () => {
  const api = await signIn("ann", CRM);
  assert.match((await api("GET", "/v1/threads")).error.message, /another audience/);
});

for (const client of Object.keys(CLIENTS)) {
  test(`a rotating token of a ${client} client is refreshed once each time, also after a restart`, async () => {
    const ann = await signIn("ann");
    const expected = Array(5).fill('ann {"org":"org-of-ann"}');
    await connect(ann, "ann", client);
    assert.deepEqual(await results(ann, client, 5), expected);
    assert.deepEqual(oauth.refreshes, ["ok"]);

    await server.kill();
    await server.start();
    crm.expire();
    assert.deepEqual(await results(ann, client, 5), expected);
    assert.deepEqual(oauth.refreshes, ["ok", "ok"]);
  });
}

test("a user needs a credential of their own, and another once it is revoked", async () => {
  const bob = await signIn("bob");
  assert.match((await results(bob, "basic"))[0], /`basic` is missing/);

  await oauth.revoke("basic", await connect(bob, "bob", "basic"));
  for (const result of await results(bob, "basic", 3)) assert.match(result, /`basic` has been revoked/);
  assert.deepEqual(oauth.refreshes, ["invalid_grant"]);

  await connect(bob, "bob", "basic");
  assert.deepEqual(await results(bob, "basic"), ['bob {"org":"org-of-bob"}']);
});
