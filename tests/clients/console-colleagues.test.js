// Someone else answers or deletes what the reader is about to click.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { button, hasTexts, losingAnswer, pollNow, setUpConsole, turnIs } from "./support/console.js";

const [ADMIN, BEA] = ["an-admin-key-for-the-console", "the-key-of-another-admin"];
const { provider, server, openAs, play } = await setUpConsole({
  key: ADMIN,
  config: () => `
    [auth.keys.bea]
    keys = ["${BEA}"]
    admin = true

    [agents.planner]
    model = "scripted/model"
    subagents = ["default"]`,
});

afterEach(async () => {
  const { data } = await server.api("GET", "/v1/runs?status=paused");
  for (const { id } of data) await server.api("POST", `/v1/runs/${id}/cancel`);
});

const refund = (order) => (call) => call.toolCall("refund", { order }).finish();
const form = (page, order) => page.locator(".actions").filter({ hasText: `order${order}` });

/** Bea approves what `run` waits for, and the model then answers as `script` does. */
async function approve(run, script = (call) => call.text("Done").finish()) {
  const actions = run.pending_actions.map(({ tool_call_id }) => ({ tool_call_id, approved: true }));
  await server.api("POST", `/v1/runs/${run.id}/actions`, { actions }, BEA);
  (await provider.nextTool("refund")).reply("ok");
  script(await provider.next());
  return server.api("GET", `/v1/runs/${run.id}?wait=60`);
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The requests that change something, from now on. */
function changesBy(page) {
  const changes = [];
  page.on("request", (request) => {
    if (request.method() !== "GET" && !/tickets|markdown/.test(request.url())) changes.push(request.url());
  });
  return changes;
}

test("an inbox item that a colleague answers keeps its place, and its run's next pause goes to the end", async (t) => {
  await play({ input: "Second" }, refund(2));
  const first = await play({ input: "First" }, refund(1));
  const page = await openAs(t, ADMIN, "/#/inbox");
  const aim = await centreOf(button(form(page, 1), "Approve"));
  const place = await form(page, 2).boundingBox();
  const changes = changesBy(page);

  await approve(first, refund(3));
  await pollNow(page);
  await form(page, 1).getByText("“refund” was approved").waitFor();
  await hasTexts(page.locator(".inbox .title"), ["First", "Second", "First"]);
  assert.deepEqual(await form(page, 2).boundingBox(), place);
  await page.mouse.click(...aim);
  await button(page, "Clear answered").click();
  await hasTexts(page.locator(".inbox .title"), ["First", "Second"]);
  assert.deepEqual(changes, []);
});

test("in a chat, a click that was aimed at a colleague's pause does not answer the next", async (t) => {
  const longThenRefund = (call) => refund(1)(call.text("line\n\n".repeat(60)));
  const run = await play({ input: "Refund both" }, longThenRefund);
  const page = await openAs(t, ADMIN, `/#/threads/${run.thread_id}`);
  await page.locator(".markdown p").nth(59).waitFor();
  await button(page, "Approve").click({ trial: true });
  const aim = await centreOf(button(page, "Approve"));
  const changes = changesBy(page);

  await approve(run, refund(2));
  await form(page, 1).getByText("“refund” was approved").waitFor();
  await page.waitForFunction(([x, y]) => document.elementFromPoint(x, y).textContent === "Approve", aim);
  await page.mouse.click(...aim);
  await page.getByRole("alert").getByText("The page changed under your pointer").waitFor();
  assert.deepEqual(changes, []);

  await page.mouse.click(...aim);
  const tool = await provider.nextTool("refund");
  assert.deepEqual(tool.arguments, { order: 2 });
  tool.reply("ok");
  (await provider.next()).text("Done").finish();
  await turnIs(page, 1, "completed");
  assert.equal(await page.getByText("The page changed").count(), 0);
});

for (const [path, make, name] of [
  ["schedules", (text) => ({ cron: "0 9 1 1 *", run: { input: text } }), ".title"],
  ["memories", (text) => ({ text }), ".text"],
]) {
  test(`rows of ${path} keep their places when others are added and deleted`, async (t) => {
    const add = (text) => server.api("POST", `/v1/${path}`, make(text));
    const [kept, doomed] = [await add("Kept"), await add("Doomed")];
    const page = await openAs(t, ADMIN, `/#/${path}`);
    const row = (text) => page.locator(".row").filter({ hasText: text });
    const place = await row("Kept").boundingBox();

    await server.api("DELETE", `/v1/${path}/${doomed.id}`);
    const added = await add("Added");
    await pollNow(page);
    await hasTexts(page.locator(`.row ${name}`), ["Doomed", "Kept", "Added"]);
    assert.deepEqual(await row("Kept").boundingBox(), place);
    assert.equal(await row("Doomed").getByRole("button").count(), 0);
    for (const { id } of [kept, added]) await server.api("DELETE", `/v1/${path}/${id}`);
  });
}

test("a click on Pause does not resume a schedule that a colleague has just paused", async (t) => {
  const { id } = await server.api("POST", "/v1/schedules", { cron: "0 9 1 1 *", run: { input: "Report" } });
  const page = await openAs(t, ADMIN, "/#/schedules");
  await button(page, "Pause").click({ trial: true });
  const aim = await centreOf(button(page, "Pause"));
  await server.api("PATCH", `/v1/schedules/${id}`, { paused: true }, BEA);
  await pollNow(page);
  await button(page, "Resume").waitFor();
  await page.mouse.click(...aim);
  await page.getByRole("alert").getByText("The page changed under your pointer").waitFor();
  assert.equal((await server.api("GET", `/v1/schedules/${id}`)).paused, true);
});

test("a note that newer ones push on to the next page is not taken for deleted", async (t) => {
  const add = (text) => server.api("POST", "/v1/memories", { text }, BEA);
  await add("Oldest");
  const page = await openAs(t, BEA, "/#/memories");
  await page.getByText("Oldest").waitFor();
  let count = 0;
  while (!(await server.api("GET", "/v1/memories", undefined, BEA)).next_cursor)
    await add(`Note ${++count}.`);
  await pollNow(page);
  await page.getByText(`Note ${count}.`).waitFor();
  assert.equal(await page.locator(".row.gone").count(), 0);
});

test("a denial that comes too late says for good who approved, in the inbox and in a parent's chat", async (t) => {
  const parent = await server.api("POST", "/v1/runs", { agent: "planner", input: "Ask", background: true });
  (await provider.next()).toolCall("default", { input: "Refund" }).finish();
  refund(1)(await provider.next());

  let letThrough;
  const approved = new Promise((resolve) => (letThrough = resolve));
  const pages = [];
  for (const path of ["/#/inbox", `/#/threads/${parent.thread_id}`]) {
    const page = await openAs(t, ADMIN, path);
    await page.route(/\/actions$/, (route) => approved.then(() => route.continue()));
    await button(page, "Deny").click();
    pages.push(page);
  }
  await approve((await server.api("GET", "/v1/runs?status=paused")).data[0]);
  (await provider.next()).text("Settled").finish();
  letThrough();

  const [inbox, chat] = pages;
  await pollNow(inbox);
  await inbox.getByText("Nothing is waiting for an answer.").waitFor();
  await turnIs(chat, 1, "completed");
  for (const page of pages)
    await page.getByText("Your answer came too late. “refund” was approved by bea.").waitFor();
});

test("an answer that is sent again after its reply was lost is not called too late", async (t) => {
  await play({ input: "Refund" }, refund(1));
  const page = await openAs(t, ADMIN, "/#/inbox");
  await button(page, "Deny").waitFor();
  // The list must not learn of the answer before it is sent again.
  await page.route(/status=paused$/, () => {});
  await losingAnswer(page, "POST", /\/actions$/, () => button(page, "Deny").click());
  (await provider.next()).text("Sorry").finish();
  await button(page, "Deny").click();
  await page.getByText(/^“refund” was denied/).waitFor();
});
