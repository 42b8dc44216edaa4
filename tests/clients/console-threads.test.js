// Keeping, finding and branching threads.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  exchanges,
  hasTexts,
  heading,
  link,
  messageBox,
  say,
  setUpConsole,
  shows,
  texts,
  turnIs,
} from "./support/console.js";

const { provider, server, open, play } = await setUpConsole({
  config: () => `
    [agents.poet]
    model = "scripted/model"
    instructions = "Rhyme."`,
});

const listed = (page) => page.locator(".threads a > span");
const contents = (call) => call.body.messages.map(({ content }) => content);
const message = (page, text) => page.getByRole("article").filter({ hasText: text });

async function openPoem(t, input) {
  const run = await play({ agent: "poet", input }, (call) => call.text("Roses").finish());
  const page = await open(t, `/#/threads/${run.thread_id}`);
  await turnIs(page, 1, "completed");
  return page;
}

test("a double click on Stop ends one run, and not the one queued behind it", async (t) => {
  const page = await open(t);
  await say(page, "First");
  (await provider.next()).text("Once upon");
  await shows(page, "Once upon");
  await say(page, "Second");
  await turnIs(page, 2, "queued");
  await button(page, "Stop").click();
  const call = await provider.next();
  await turnIs(page, 2, "running");
  await button(page, "Stop").click({ trial: true });
  await button(page, "Stop").dispatchEvent("click", { detail: 2 });
  call.text("Whole").finish();
  await turnIs(page, 2, "completed");
});

test("a double click on Fork makes one fork, which keeps the agent on any device", async (t) => {
  const page = await openPoem(t, "Fork me");
  await button(page, "Fork").dblclick();
  await heading(page, "Fork of Fork me").waitFor();
  await button(page, "Fork").dispatchEvent("click", { detail: 2 });
  assert.equal(await page.getByLabel("Agent").inputValue(), "poet");

  const elsewhere = await open(t, `/${new URL(page.url()).hash}`);
  assert.equal(await elsewhere.getByLabel("Agent").inputValue(), "poet");
  assert.deepEqual(await listed(elsewhere).filter({ hasText: "Fork me" }).allTextContents(), [
    "Fork of Fork me",
    "Fork me",
  ]);
});

test("regenerating and editing go on in a copy, with the same agent", async (t) => {
  const page = await openPoem(t, "A poem");
  const original = page.url();
  await say(page, "Another");
  (await provider.next()).text("Violets").finish();
  await turnIs(page, 2, "completed");

  await button(message(page, "Violets"), "Regenerate").click();
  let call = await provider.next();
  assert.deepEqual(contents(call), ["Rhyme.", "A poem", "Roses", "Another"]);
  call.text("Tulips").finish();
  await heading(page, "A poem (regenerated)").waitFor();
  await hasTexts(page.locator(".parts > .text"), ["A poem", "Roses", "Another", "Tulips"]);

  for (const [old, text, seen] of [
    ["Another", "A sad one", ["A poem", "Roses"]],
    ["A poem", "A song", []],
  ]) {
    await button(message(page, old), "Edit and resend").click();
    assert.equal(await page.getByLabel("Your message").inputValue(), old);
    await page.getByLabel("Your message").fill(text);
    await button(page, "Resend").click();
    call = await provider.next();
    assert.deepEqual(contents(call), ["Rhyme.", ...seen, text]);
    call.text("Lilies").finish();
    await hasTexts(page.locator(".parts > .text"), [...seen, text, "Lilies"]);
  }
  const row = page.locator(".threads li").filter({ hasText: "A poem" });
  await hasTexts(row.locator(".truncate"), ["A poem (edited)"]);
  await row.getByText("Other versions").click();
  await hasTexts(row.locator("details .truncate"), ["A poem (edited)", "A poem (regenerated)", "A poem"]);
  await row.getByRole("link").last().click();
  await page.waitForURL(original);
  await shows(page, "Violets");
  assert.deepEqual(await texts(page), ["A poem", "Roses", "Another", "Violets"]);
});

test("each thread keeps its draft through a switch and a reload, until it is sent", async (t) => {
  await server.api("POST", "/v1/threads", { title: "Drafted" });
  const page = await open(t);
  await messageBox(page).fill("For a new thread");
  await page.getByLabel("Agent").selectOption("poet");
  await listed(page).getByText("Drafted").click();
  await heading(page, "Drafted").waitFor();
  assert.equal(await messageBox(page).inputValue(), "");
  await messageBox(page).fill("For the old one");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("Noted") });
  await hasTexts(page.locator(".composer .chip"), ["a.txt"]);

  await page.reload();
  assert.equal(await messageBox(page).inputValue(), "For the old one");
  await messageBox(page).press("Enter");
  const call = await provider.next();
  assert.match(JSON.stringify(contents(call)), /Noted.*For the old one/);
  call.text("Got it").finish();
  await turnIs(page, 1, "completed");
  await button(page, "Send").and(page.locator(":disabled")).waitFor();
  await page.reload();
  assert.equal(await messageBox(page).inputValue(), "");

  await link(page, "New thread").click();
  await heading(page, "Start a thread").waitFor();
  assert.equal(await messageBox(page).inputValue(), "For a new thread");
  assert.equal(await page.getByLabel("Agent").inputValue(), "poet");
});

test("the list and the title follow what happens elsewhere, and a thread can be renamed", async (t) => {
  const page = await open(t);
  await listed(page).first().waitFor();
  const { id } = await server.api("POST", "/v1/threads", { title: "Made elsewhere" });
  await listed(page).getByText("Made elsewhere").click();
  await heading(page, "Made elsewhere").waitFor();
  await server.api("PATCH", `/v1/threads/${id}`, { title: "Changed elsewhere" });
  await listed(page).getByText("Changed elsewhere").waitFor();
  await heading(page, "Changed elsewhere").waitFor();

  await button(page, "Rename thread").click();
  await page.getByLabel("Title").fill("Renamed here");
  await page.keyboard.press("Enter");
  await listed(page).getByText("Renamed here").waitFor();
  assert.equal((await server.api("GET", `/v1/threads/${id}`)).title, "Renamed here");
  assert.equal(await page.title(), "Renamed here · Runwire");
});

test("among 300 threads a search finds an old one, and its 1,000 messages have a jump to either end", async (t) => {
  const messages = exchanges(Array.from({ length: 1000 }, (_, index) => `Message ${index}.`));
  await server.api("POST", "/v1/threads", { title: "The lighthouse", messages });
  for (let index = 0; index < 300; index++)
    await server.api("POST", "/v1/threads", { title: `Chat ${index}` });
  const page = await open(t);
  await listed(page).getByText("Chat 299").waitFor();
  await page.getByLabel("Search threads").fill("lighthouse");
  await hasTexts(listed(page), ["The lighthouse"]);
  await listed(page).click();

  const inView = async (text) => {
    const element = await message(page, text).elementHandle();
    await page.waitForFunction(
      (box) => box.getBoundingClientRect().top > 0 && box.getBoundingClientRect().bottom < innerHeight,
      element,
    );
  };
  await inView("Message 999.");
  await button(page, "Jump to the start").click();
  await inView("Message 0.");
  await button(page, "Jump to the end").click();
  await inView("Message 999.");
});

test("an older thread's date has its year", async (t) => {
  await server.api("POST", "/v1/threads");
  const age = async (route) => {
    const { data } = await (await route.fetch()).json();
    await route.fulfill({ json: { data: [{ ...data[0], updated_at: "2019-03-15T12:00:00Z" }] } });
  };
  const page = await open(t, "/", { locale: "en-US", prepare: (page) => page.route(/\/v1\/threads$/, age) });
  await hasTexts(page.locator(".threads time"), ["Mar 15, 2019"]);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("with the browser's clock days ahead, durations and expiries are by the server's", async (t) => {
  const run = await play({ input: "Refund it" }, (call) => call.toolCall("refund", {}).finish());
  const hours = Math.round((Date.parse(run.pending_actions[0].expires_at) - Date.now()) / 3_600_000);
  const prepare = (page) => page.clock.setSystemTime(Date.now() + 5 * 86_400_000);
  const page = await open(t, `/#/runs/${run.id}`, { prepare });
  await page.getByText(`Expires in ${hours} hours`).waitFor();
  await page.locator(".span[data-type=pause]").waitFor();
  assert.match(await page.locator(".figures dd").first().textContent(), /^[\d.]+ m?s$/);
  assert.match(await page.locator(".threads [aria-current] time").textContent(), /\d:\d\d/);
});
