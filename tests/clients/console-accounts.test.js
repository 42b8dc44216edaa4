// Signing in to an MCP server and answering its form, in a browser.

import assert from "node:assert/strict";
import http from "node:http";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";

import { button, link, say, setUpConsole, signIn, turnIs } from "./support/console.js";
import { startIdentity } from "./support/identity.js";
import { listen } from "./support/net.js";

const FORM = {
  type: "object",
  required: ["title"],
  properties: {
    title: { type: "string", title: "Title" },
    size: { type: "integer", default: 3 },
    urgent: { type: "boolean" },
    team: { type: "string", oneOf: [{ const: "ops", title: "Operations" }] },
  },
};

/** An MCP server that is its own authorization server. It consents at once, and its tool asks for the form. */
const tracker = http.createServer(async (request, response) => {
  const { pathname, searchParams: query } = new URL(request.url, trackerUrl);
  const reply = (body) =>
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  if (pathname === "/.well-known/oauth-authorization-server")
    return reply({
      issuer: trackerUrl,
      authorization_endpoint: `${trackerUrl}/authorize`,
      token_endpoint: `${trackerUrl}/token`,
      code_challenge_methods_supported: ["S256"],
    });
  if (pathname === "/authorize")
    return response
      .writeHead(303, { Location: `${query.get("redirect_uri")}?code=1&state=${query.get("state")}` })
      .end();
  if (pathname === "/token") return reply({ access_token: "the-users-token" });
  if (pathname !== "/mcp" || !request.headers.authorization) return response.writeHead(401).end();
  const { id, method, params } = await json(request);
  const cached = { ttlMs: 0, cacheScope: "private" };
  const asks = {
    form: { method: "elicitation/create", params: { message: "Which issue?", requestedSchema: FORM } },
  };
  const results = {
    "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, ...cached },
    "tools/list": { tools: [{ name: "file", inputSchema: { type: "object" } }], ...cached },
    "tools/call": params.inputResponses
      ? { content: [{ type: "text", text: JSON.stringify(params.inputResponses.form.content) }] }
      : { resultType: "input_required", inputRequests: asks },
  };
  reply({ jsonrpc: "2.0", id, result: { resultType: "complete", ...results[method] } });
});
const trackerUrl = await listen(tracker);
const identity = await startIdentity([]);
after(() => {
  tracker.close().closeAllConnections();
  identity.stop();
});

const { provider, open, openAs } = await setUpConsole({
  variables: { RUNWIRE_ENCRYPTION_KEY: Buffer.alloc(32, 7).toString("base64") },
  otherOrigins: [trackerUrl],
  config: (_, url) => `
    ${identity.config}
    agents = ["filer"]
    [server]
    public_url = "${url}"
    [agents.filer]
    model = "scripted/model"
    tools = ["tracker"]
    [mcp.tracker]
    url = "${trackerUrl}/mcp"
    oauth = true
    client_id = "runwire"`,
});

test("only the run's own user can connect an account by its link, and then fills in the server's form", async (t) => {
  const page = await openAs(t, identity.tokenOf("alice"));
  await say(page, "File it");
  (await provider.next()).toolCall("tracker__credential_required", {}).finish();

  await page.getByRole("heading", { name: "Sign in to tracker" }).waitFor();
  const { pathname, search } = new URL(await link(page, "Sign in").getAttribute("href"));
  const stranger = await open(t, pathname + search);
  await signIn(stranger, identity.tokenOf("bob"));
  await stranger.getByText("begun by someone else").waitFor();
  await turnIs(page, 1, "paused");

  const [tab] = await Promise.all([page.context().waitForEvent("page"), link(page, "Sign in").click()]);
  await tab.getByText("Your account at tracker is connected.").waitFor();
  (await provider.next()).toolCall("tracker__file", {}).finish();

  const form = page.getByRole("group", { name: "tracker__file" }).filter({ hasText: "Which issue?" });
  await button(form, "Send").click();
  await page.getByRole("alert").getByText("title").waitFor();
  await form.getByLabel("Title").fill("It leaks");
  await form.getByLabel("urgent").selectOption("No");
  await form.getByLabel("team").selectOption("Operations");
  assert.equal(await page.getByText("has no tools").count(), 0);
  await page.reload();
  await form.getByLabel("Title").press("Enter");
  const call = await provider.next();
  assert.deepEqual(JSON.parse(call.body.messages.at(-1).content), {
    title: "It leaks",
    size: 3,
    urgent: false,
    team: "ops",
  });
  call.text("Filed.").finish();
  await turnIs(page, 1, "completed");

  await link(page, "Accounts").click();
  await page.locator(".row", { hasText: "tracker" }).getByText("Connected").waitFor();
  await stranger.goto(page.url());
  await stranger.getByText("No accounts are connected.").waitFor();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Disconnect").click();
  await page.getByText("No accounts are connected.").waitFor();
});
