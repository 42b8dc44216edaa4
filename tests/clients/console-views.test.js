// Agents, usage, schedules and memories, and who is offered what.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { button, hasTexts, heading, link, say, setUpConsole, shows, turnIs } from "./support/console.js";
import { startIdentity } from "./support/identity.js";

const [ADMIN, BACKEND] = ["an-admin-key-for-the-console", "a-backend-key-for-the-console"];
const identity = await startIdentity([]);
after(identity.stop);
const { provider, server, openAs, play } = await setUpConsole({
  key: ADMIN,
  config: (provider) => `
    ${identity.config}
    agents = ["shop"]

    [auth.keys.acme]
    keys = ["${BACKEND}"]

    [agents.shop]
    model = "scripted/model"
    tools = ["pay"]
    memory = true
    ${provider.tool("pay")}
    approval = true
    approver = "backend"`,
});

const titles = (page) => page.locator(".row .title");
const accept = (page) => page.once("dialog", (dialog) => dialog.accept());

test("usage is a chart by day, with totals, and is one's own unless one is an admin", async (t) => {
  await play({ input: "Mine" }, (call) => call.text("A").finish({ input: 3000, output: 1000 }), BACKEND);
  await play({ input: "Theirs", agent: "shop" }, (call) =>
    call.text("B").finish({ input: 900, output: 100 }),
  );
  const page = await openAs(t, ADMIN, "/#/usage");
  await hasTexts(page.locator(".figures dd"), ["2", "3,900", "1,100", "$0.0188"]);
  await page.getByLabel("By", { exact: true }).selectOption("agent");
  await hasTexts(page.locator("tbody th"), ["default", "shop"]);
  const bars = page.getByRole("list", { name: "Tokens per day" }).getByRole("listitem");
  assert.equal(await bars.count(), 30);
  const today = bars.and(page.getByLabel(": 5,000 · default 4,000 · shop 1,000"));
  const [large, small] = await today
    .locator("div")
    .evaluateAll((all) => all.map((piece) => piece.offsetHeight));
  assert.ok(small > 10 && Math.abs(large - 4 * small) <= 4, `${large} and ${small} pixels`);

  await page.getByLabel("Period").selectOption("7");
  await page.getByLabel("Show", { exact: true }).selectOption("cost_usd");
  await page.reload();
  await page.getByLabel(": $0.0188 · default $0.016").waitFor();
  assert.equal(await page.locator(".chart li").count(), 7);

  const backend = await openAs(t, BACKEND, "/#/usage");
  await hasTexts(backend.locator(".figures dd"), ["1", "3,000", "1,000", "$0.016"]);
  assert.deepEqual(await backend.getByLabel("By", { exact: true }).locator("option").allTextContents(), [
    "Model",
    "Agent",
  ]);
});

test("an admin makes an agent, changes it, restores a version, chats with it and deletes it", async (t) => {
  const page = await openAs(t, ADMIN, "/#/agents");
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  await link(page, "New agent").click();
  await field("Name").fill("shop");
  await button(page, "Create").click();
  await page.getByText("There is already an agent called “shop”.").waitFor();
  await field("Name").fill("tour guide");
  await field("Instructions").fill("Be brief.");
  await field("Tools").fill("weather, teleport");
  await field("Other settings").fill('{"temperature": 0.5}');
  await button(page, "Create").click();
  await page.getByRole("alert").getByText("teleport").waitFor();
  await field("Tools").fill("weather");
  await button(page, "Create").click();

  await heading(page, "tour guide").waitFor();
  await field("Instructions").fill("Be long.");
  await button(page, "Publish").click();
  await page.getByText("Published as version 2.").waitFor();
  const { definition } = await server.api("GET", "/v1/agents/tour%20guide");
  assert.deepEqual(definition, { instructions: "Be long.", tools: ["weather"], temperature: 0.5 });
  await page.getByText("Version 1", { exact: true }).click();
  await button(page, "Restore version 1").click();
  await hasTexts(page.locator(".version strong"), ["Version 3", "Version 2", "Version 1"]);
  assert.equal(await field("Instructions").inputValue(), "Be brief.");

  await link(page, "Chat").click();
  await say(page, "Hello");
  const call = await provider.next();
  assert.equal(call.body.messages[0].content, "Be brief.");
  call.text("Hi").finish();
  await turnIs(page, 1, "completed");

  await link(page, "Agents").click();
  await link(page, "tour guide").click();
  accept(page);
  await button(page, "Delete agent").click();
  await hasTexts(titles(page), ["default", "shop"]);
});

test("a schedule is made, paused, changed and deleted, and shows what came of it", async (t) => {
  const page = await openAs(t, BACKEND, "/#/schedules");
  await button(page, "New schedule").click();
  await page.getByLabel("Message").fill("Report");
  await page.getByLabel("When").selectOption("cron");
  await page.getByLabel("Cron expression").fill("often");
  await page.getByLabel("Time zone").selectOption("Europe/Oslo");
  await button(page, "Save").click();
  await page
    .getByRole("dialog")
    .getByRole("alert")
    .getByText(/^Cron: /)
    .waitFor();
  await page.getByLabel("Cron expression").fill("0 9 1 1 *");
  await button(page, "Save").click();
  await page.getByText("0 9 1 1 * in Europe/Oslo").waitFor();
  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await page.getByText(/^Next in /).waitFor();

  await button(page, "Edit schedule").click();
  await page.getByLabel("Message").fill("Yearly report");
  await page.getByLabel("When").selectOption("at");
  await page.getByLabel("Time", { exact: true }).fill("2099-01-01T09:00");
  await button(page, "Save").click();
  await page.getByText(/^Once, on .*2099/).waitFor();
  const [{ id }] = (await server.api("GET", "/v1/schedules")).data;
  await server.api("PATCH", `/v1/schedules/${id}`, { at: new Date(Date.now() + 2000) });
  (await provider.next()).text("All well").finish();
  await page.locator(".row").getByText("Completed").waitFor();

  await link(page.locator(".row"), "Runs").click();
  await heading(page, "Runs").waitFor();
  await hasTexts(titles(page), ["Yearly report"]);
  await link(page, "Schedules").click();
  accept(page);
  await button(page, "Delete schedule").click();
  await page.getByText("No schedules yet.").waitFor();
});

test("an end user reads, adds, finds, corrects and deletes notes", async (t) => {
  const token = identity.tokenOf("ann");
  const remember = async (call) => {
    call.toolCall("remember", { text: "Likes green tea" }).finish();
    (await provider.next()).text("Noted").finish();
  };
  await play({ agent: "shop", input: "I like tea" }, remember, token);
  const page = await openAs(t, token, "/#/memories");
  const notes = page.locator(".row .text");
  await button(page, "New note").click();
  await page.getByRole("textbox", { name: "Note" }).fill("Lives in <b>Oslo</b>");
  await button(page, "Save").click();
  await hasTexts(notes, ["Lives in <b>Oslo</b>", "Likes green tea"]);
  await page.getByLabel("Search notes").fill("GREE");
  await hasTexts(notes, ["Likes green tea"]);
  await page.getByLabel("Search notes").fill("Oslo");
  await hasTexts(notes, ["Lives in <b>Oslo</b>"]);
  await page.getByLabel("Search notes").fill("tea");
  await hasTexts(notes, ["Likes green tea"]);

  await button(page, "Edit note").click();
  await page.getByRole("textbox", { name: "Note" }).fill("Likes black tea");
  await button(page, "Save").click();
  await hasTexts(notes, ["Likes black tea"]);
  accept(page);
  await button(page, "Delete note").click();
  await page.getByText("No note matches.").waitFor();
  const { data } = await server.api("GET", "/v1/memories", undefined, token);
  assert.deepEqual(
    data.map(({ text }) => text),
    ["Lives in <b>Oslo</b>"],
  );
});

test("an end user is offered only what will work, and nothing that the page asks for is refused", async (t) => {
  const page = await openAs(t, identity.tokenOf("bob"));
  const refused = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await say(page, "Pay it");
  (await provider.next()).toolCall("pay", { euros: 5 }).finish();
  await shows(page, "Only the operator can answer this.");
  assert.equal(await button(page, "Approve").count(), 0);
  await button(page, "Stop").click();
  const turn = await turnIs(page, 1, "cancelled");
  assert.doesNotMatch(await turn.innerText(), /tokens|Timeline/);
  await hasTexts(page.getByLabel("Agent").locator("option"), ["shop"]);
  await turn.locator("footer a").evaluate((hidden) => hidden.click());
  await button(page, "Replay").click();
  assert.equal(await page.getByRole("dialog").getByRole("textbox").count(), 0);
  await button(page, "Cancel").click();
  await page.locator(".span[data-type=model]").waitFor();
  assert.equal(await link(page, "Request").count(), 0);

  await hasTexts(page.locator(".views a:not([href$=inbox])"), ["Memories", "Accounts"]);
  await page.evaluate(() => (location.hash = "#/agents"));
  await hasTexts(titles(page), ["shop"]);
  assert.equal(await link(page, "New agent").count(), 0);
  await link(page, "shop").click();
  await page.getByText("Needs approval").waitFor();
  assert.equal(await button(page, "Save").count(), 0);
  assert.deepEqual(refused, []);
});

test("an admin can attach a file in another owner's thread", async (t) => {
  const { id } = await server.api("POST", "/v1/threads", {}, BACKEND);
  const page = await openAs(t, ADMIN, `/#/threads/${id}`);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("Noted") });
  await say(page, "Read it");
  const call = await provider.next();
  assert.match(JSON.stringify(call.body.messages), /Noted/);
  call.text("Read").finish();
  await turnIs(page, 1, "completed");
});
