// Signing in and out, and that one owner's page never reaches the next.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  button,
  heading,
  link,
  messageBox,
  say,
  setUpConsole,
  shows,
  signIn,
  signInDialog,
  texts,
  turnIs,
} from "./support/console.js";
import { startIdentity } from "./support/identity.js";

const KEY = "a-key-for-the-console-tests";
const identity = await startIdentity([]);
after(identity.stop);
const { provider, server, proxy, open, openAs } = await setUpConsole({
  key: KEY,
  config: () => identity.config,
});

async function secretThread(token) {
  const body = { title: "Secret title", messages: [{ role: "user", content: "Secret message" }] };
  return `/#/threads/${(await server.api("POST", "/v1/threads", body, token)).id}`;
}

async function assertNoSecret(page) {
  const held = await page.evaluate(() => [
    document.documentElement.outerHTML,
    [...document.querySelectorAll("textarea")].map((box) => box.value),
    { ...localStorage },
    { ...sessionStorage },
  ]);
  assert.doesNotMatch(JSON.stringify(held), /Secret/);
}

/** From now on the server gets an expired token where the page sends `token`. */
function expire(page, user, token) {
  return page.route(/\/v1\//, (route) => {
    const headers = route.request().headers();
    if (headers.authorization !== `Bearer ${token}`) return route.continue();
    return route.continue({
      headers: { ...headers, authorization: `Bearer ${identity.tokenOf(user, -3600)}` },
    });
  });
}

// First, since the server keeps the provider's keys once it has them.
test("while the identity provider is unreachable, the dialog says so and can try again", async (t) => {
  identity.isDown = true;
  const page = await open(t);
  await signIn(page, identity.tokenOf("ann"));
  const reason = signInDialog(page).getByText("cannot reach its identity provider");
  await reason.waitFor();

  // The same for a token from an earlier visit.
  await page.evaluate((token) => localStorage.setItem("runwire.key", token), identity.tokenOf("ann"));
  await page.reload();
  await reason.waitFor();
  identity.isDown = false;
  await button(page, "Try again").click();
  await page.getByText("Signed in as jwt:ann").waitFor();
});

test("it says why a key is refused until one is right, then opens the thread that the address names", async (t) => {
  const page = await open(t, await secretThread());
  await signIn(page, "wrong");
  await signInDialog(page).getByText("This server has no such key.").waitFor();
  await signIn(page, identity.tokenOf("ann", -3600));
  await signInDialog(page).getByText("The token has expired.").waitFor();
  await signIn(page, ` ${KEY} `);
  await shows(page, "Secret message");
  await page.reload();
  await shows(page, "Secret message");
});

test("after signing out, neither Back nor another tab has anything of that owner", async (t) => {
  const token = identity.tokenOf("bea");
  const address = await secretThread(token);
  const page = await openAs(t, token, address);
  await shows(page, "Secret message");
  await messageBox(page).fill("Secret draft");
  const other = await page.context().newPage();
  await other.goto(proxy.url + address);
  await shows(other, "Secret message");

  await page.bringToFront();
  await page.goto(`${proxy.url}/docs`);
  await page.goto(proxy.url);
  await button(page, "Sign out").click();
  for (const tab of [page, other]) {
    await signInDialog(tab).waitFor();
    await assertNoSecret(tab);
  }
  await page.evaluate(() => history.back());
  await heading(page, "API reference").waitFor();
  await page.evaluate(() => history.back());
  await signInDialog(page).waitFor();
  await assertNoSecret(page);
});

test("when a token expires and another owner signs in, they get a clean page and the draft is not sent", async (t) => {
  const [first, second] = ["cy", "di"].map((user) => identity.tokenOf(user));
  await secretThread(first);
  const page = await openAs(t, first);
  await page.getByText("Secret title").waitFor();
  await messageBox(page).fill("Secret draft");
  await expire(page, "cy", first);
  await page.locator(".composer").evaluate((form) => form.requestSubmit());
  await signInDialog(page).getByText("The token has expired.").waitFor();
  assert.equal(await page.getByText("Secret title").isVisible(), false);

  await signIn(page, second);
  await page.getByText("No threads yet.").waitFor();
  await heading(page, "Start a thread").waitFor();
  await assertNoSecret(page);
  assert.deepEqual((await server.api("GET", "/v1/runs")).data, []);
});

test("when the same owner signs in again, the page goes on where it was", async (t) => {
  const token = identity.tokenOf("ed");
  const page = await openAs(t, token, await secretThread(token));
  await messageBox(page).fill("Still me");
  await expire(page, "ed", token);
  await page.locator(".composer").evaluate((form) => form.requestSubmit());
  await signIn(page, identity.tokenOf("ed", 7200));
  (await provider.next()).text("Welcome back").finish();
  await turnIs(page, 1, "completed");
  assert.deepEqual(await texts(page), ["Secret message", "Still me", "Welcome back"]);
});

test("streams are read with tickets, and the key is in no address", async (t) => {
  const urls = [];
  const prepare = (page) => page.on("request", (request) => urls.push(request.url()));
  const page = await openAs(t, KEY, "/", { prepare });
  await say(page, "Hello");
  const call = (await provider.next()).text("Hi");
  await shows(page, "Hi");
  await link(page, "Timeline").click();
  call.text(" there").finish();
  await page.locator(".events").getByText("execution_complete").waitFor();
  await turnIs(page, 1, "completed");

  assert.deepEqual(await texts(page), ["Hello", "Hi there"]);
  assert.equal(urls.filter((url) => /\/events\?.*ticket=/.test(url)).length, 2);
  assert.deepEqual(
    urls.filter((url) => url.includes(KEY)),
    [],
  );
});
