// Whatever happens to the page, its connection or the server, the conversation ends up whole.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  messageBox,
  say,
  setUpConsole,
  shows,
  texts,
  transcript,
  turnIs,
} from "./support/console.js";

const { provider, server, proxy, open } = await setUpConsole({
  config: () => `
    [server]
    drain_secs = 1`,
});

const lost = (page) => page.getByRole("status").getByText("Connection lost");

async function midAnswer(t) {
  const page = await open(t);
  await say(page, "Count");
  const call = (await provider.next()).text("one ", "two ");
  await shows(page, "one two");
  return { page, call };
}

test("a reload in mid-answer and a second tab end with the same conversation", async (t) => {
  const page = await open(t);
  await say(page, "Weather?");
  (await provider.next()).reasoning("Ask the tool.").toolCall("weather", { city: "Oslo" }).finish();
  (await provider.nextTool("weather")).reply("sleet");
  (await provider.next()).text("Sleet.").finish();
  await turnIs(page, 1, "completed");
  await say(page, "Count");
  const call = (await provider.next()).text("one ", "two ");
  await shows(page, "one two");

  const [reloaded, late] = [await page.context().newPage(), await page.context().newPage()];
  await reloaded.goto(page.url());
  await shows(reloaded, "one two");
  call.text("three ");
  await reloaded.reload();
  await shows(reloaded, "one two three");
  call.text("four").finish();
  await turnIs(page, 2, "completed");
  await late.goto(page.url());

  assert.deepEqual(await texts(page), ["Weather?", "Sleet.", "Count", "one two three four"]);
  for (const tab of [reloaded, late]) {
    await turnIs(tab, 2, "completed");
    assert.equal(await transcript(tab), await transcript(page));
  }
});

test("a lost connection is shown, a message that could not go is kept, and both recover", async (t) => {
  const { page, call } = await midAnswer(t);
  proxy.cut();
  await lost(page).waitFor();
  call.text("three").finish();
  await say(page, "More");
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();
  assert.equal(await messageBox(page).inputValue(), "More");

  proxy.mend();
  await turnIs(page, 1, "completed");
  await lost(page).waitFor({ state: "hidden" });
  await messageBox(page).press("Enter");
  (await provider.next()).text("four").finish();
  await turnIs(page, 2, "completed");
  assert.deepEqual(await texts(page), ["Count", "one two three", "More", "four"]);
});

test("the stream resumes after a gateway's error, at which EventSource gives up", async (t) => {
  const { page, call } = await midAnswer(t);
  await page.route(/\/events/, (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }), {
    times: 2,
  });
  proxy.cut();
  proxy.mend();
  call.text("three").finish();
  await turnIs(page, 1, "completed");
  assert.deepEqual(await texts(page), ["Count", "one two three"]);
});

test("a hidden tab gives up its connection, and catches up when it is shown", async (t) => {
  const { page, call } = await midAnswer(t);
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().includes("/events")),
    setHidden(true),
  ]);
  call.text("three").finish();
  await setHidden(false);
  await turnIs(page, 1, "completed");
  assert.deepEqual(await texts(page), ["Count", "one two three"]);
});

test("sending again after a lost answer starts no second run", async (t) => {
  const thread = await server.api("POST", "/v1/threads");
  const page = await open(t, `/#/threads/${thread.id}`);
  await messageBox(page).waitFor();
  await page.route(/\/runs$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await say(page, "Once");
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();
  await Promise.all([page.waitForResponse(/\/runs$/), messageBox(page).press("Enter")]);
  (await provider.next()).text("Yes").finish();
  await turnIs(page, 1, "completed");
  assert.equal((await server.api("GET", `/v1/threads/${thread.id}/runs`)).data.length, 1);
});

test("paging back gives each turn its messages and its run", async (t) => {
  const thread = await server.api("POST", "/v1/threads");
  const inputs = Array.from({ length: 205 }, (_, index) => `Turn ${index}.`);
  for (const input of inputs) {
    await server.api("POST", `/v1/threads/${thread.id}/runs`, { input, model: "echo", stream: false });
  }
  const page = await open(t, `/#/threads/${thread.id}`);
  for (const first of [5, 0]) {
    await button(page, "Show earlier messages").click();
    await shows(page, `Turn ${first}.`);
  }
  assert.deepEqual(
    await texts(page),
    inputs.flatMap((input) => [input, input]),
  );
  assert.equal(await page.locator(".turn > footer a[href]").count(), inputs.length);
});

test("a thread that is deleted elsewhere says so, and stops reconnecting", async (t) => {
  const { page } = await midAnswer(t);
  const route = `/v1${new URL(page.url()).hash.slice(1)}`;
  await server.api("DELETE", route);
  await page.getByRole("alert").getByText("That thread is not here.").waitFor();
  assert.equal(await lost(page).count(), 0);
});

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`a server restarted by ${signal} in mid-answer finishes it, without the broken attempt`, async (t) => {
    const { page } = await midAnswer(t);
    await server.kill(signal);
    await lost(page).waitFor();
    await server.start();
    (await provider.next()).text("uno ", "dos ", "tres").finish();

    await turnIs(page, 1, "completed");
    await lost(page).waitFor({ state: "hidden" });
    assert.deepEqual(await texts(page), ["Count", "uno dos tres"]);
    const live = await transcript(page);
    await page.reload();
    await turnIs(page, 1, "completed");
    assert.equal(await transcript(page), live);
  });
}
