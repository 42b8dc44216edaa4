// A tenant's admin takes a user's thread over, answers in it, and hands it back.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { button, link, pollNow, say, setUpConsole, shows, turnIs } from "./support/console.js";
import { startIdentity } from "./support/identity.js";

const identity = await startIdentity([]);
after(identity.stop);
// The tests' tokens have few claims, so their issuer's name serves as the tenant's.
const { provider, server, openAs, play } = await setUpConsole({
  key: "the-key-of-the-operator-here",
  config: () => `
    ${identity.config}
    tenant_claim = "iss"
    tenant_admin = { claim = "sub", values = ["bea"] }`,
});
await server.api("PUT", "/v1/tenants/tests", { agents: ["default"] });
const [ANN, BEA] = ["ann", "bea"].map((name) => identity.tokenOf(name));

const told = (page, text) => page.getByRole("status").getByText(text).waitFor();

test("both see who answers, and the agent reads the exchange once it has the thread back", async (t) => {
  const run = await play({ input: "Help" }, (call) => call.text("I cannot").finish(), ANN);
  const path = `/#/threads/${run.thread_id}`;
  const [user, admin] = await Promise.all([openAs(t, ANN, path), openAs(t, BEA, path)]);

  await button(admin, "Take over").click();
  await told(admin, "what you write goes to ann");
  await say(admin, "Bea here");
  await shows(user, "Bea here");
  await told(user, "A person has taken over this conversation");
  assert.equal(await user.getByRole("button", { name: /Take over|Hand back/ }).count(), 0);
  await say(user, "At last");
  await shows(admin, "At last");
  await button(user, "Regenerate").first().click();
  await user.getByRole("alert").getByText("once the agent has the conversation back").waitFor();

  await link(admin, "Inbox").click();
  await admin.getByRole("region", { name: "Taken over" }).getByRole("link").click();

  await button(admin, "Hand back").and(admin.locator(":not([aria-disabled])")).click();
  await told(admin, "The agent answers again.");
  await pollNow(user);
  await told(user, "The agent answers again.");
  await say(user, "Thanks");
  const call = await provider.next();
  const seen = call.body.messages.slice(-3).map(({ role, content }) => `${role}: ${content}`);
  assert.match(seen.join("\n"), /assistant: .*Bea here\nuser: At last\s+(user: )?Thanks/s);
  call.text("Welcome").finish();
  await shows(user, "Welcome");
});

test("taking over asks first if it would cancel a paused run", async (t) => {
  const run = await play({ input: "Refund" }, (call) => call.toolCall("refund", {}).finish(), ANN);
  const admin = await openAs(t, BEA, `/#/threads/${run.thread_id}`);
  await turnIs(admin, 1, "paused");
  const asked = admin.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.message()));
  await button(admin, "Take over").click();
  assert.match(await asked, /taking over cancels it/);
  await turnIs(admin, 1, "cancelled");
});

test("a message does not go out as the user's when another admin has just taken over", async (t) => {
  const run = await play({ input: "Late" }, (call) => call.text("Sorry").finish(), ANN);
  const admin = await openAs(t, BEA, `/#/threads/${run.thread_id}`);
  await turnIs(admin, 1, "completed");
  // The page's next look at the thread is the first to find it taken over.
  await admin.route(`**/v1/threads/${run.thread_id}`, async (route) => {
    const isSending = (await admin.getByText("Sending…").count()) > 0;
    if (isSending) await server.api("PATCH", `/v1/threads/${run.thread_id}`, { held: true });
    await route.fallback();
  });
  await say(admin, "I will refund you");
  await admin.getByRole("alert").getByText("has just been taken over").waitFor();
  const { data } = await server.api("GET", `/v1/threads/${run.thread_id}/messages`);
  assert.equal(data.length, 2);
});
