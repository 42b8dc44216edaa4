// An admin changes what another admin, or an end user, also has a hand in.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import { button, hasTexts, heading, link, say, setUpConsole, textBox, turnIs } from "./support/console.js";
import { startIdentity } from "./support/identity.js";

const [ADMIN, BEA] = ["an-admin-key-for-the-console", "the-key-of-another-admin"];
const identity = await startIdentity(["schedules"]);
after(identity.stop);
const { provider, server, openAs, play } = await setUpConsole({
  key: ADMIN,
  config: () => `
    ${identity.config}
    context_claims = ["sub"]

    [auth.keys.bea]
    keys = ["${BEA}"]
    admin = true

    [agents.staff]
    model = "scripted/model"`,
});

afterEach(async () => {
  const { data } = await server.api("GET", "/v1/schedules");
  for (const { id } of data) await server.api("DELETE", `/v1/schedules/${id}`);
});

const YEARLY = "0 9 1 1 *";
const conflict = (page) => page.getByRole("alert").filter({ hasText: "Someone else changed this" });
const definitionOf = async (name) => (await server.api("GET", `/v1/agents/${name}`)).definition;

async function saveDialog(page) {
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("saving an agent that another admin has changed is a conflict, and then keeps both changes", async (t) => {
  await server.api("PUT", "/v1/agents/guide", { instructions: "Be brief." });
  const page = await openAs(t, ADMIN, "/#/agents/guide");
  await textBox(page, "Instructions").fill("Be kind.");
  const theirs = { instructions: "Be grim.", description: "Shows the way" };
  await server.api("PUT", "/v1/agents/guide", theirs, BEA);

  await button(page, "Publish").click();
  await hasTexts(conflict(page).locator("pre"), ["Be grim."]);
  assert.deepEqual(await definitionOf("guide"), theirs);
  assert.equal(await textBox(page, "Instructions").inputValue(), "Be kind.");
  await button(page, "Publish").click();
  await page.getByText("Published as version 3.").waitFor();
  assert.deepEqual(await definitionOf("guide"), { ...theirs, instructions: "Be kind." });
});

test("a draft says so if its agent has changed meanwhile", async (t) => {
  await server.api("PUT", "/v1/agents/drafted", { instructions: "Be brief." });
  const page = await openAs(t, ADMIN, "/#/agents/drafted");
  await textBox(page, "Instructions").fill("Be kind.");
  await server.api("PUT", "/v1/agents/drafted", { instructions: "Be grim." }, BEA);
  await page.reload();
  await hasTexts(page.locator(".conflict pre"), ["Be grim."]);
  await button(page, "Discard changes").click();
  assert.equal(await textBox(page, "Instructions").inputValue(), "Be grim.");
});

test("a restore or a deletion undoes no unseen change, and a deleted agent can be saved anew", async (t) => {
  await server.api("PUT", "/v1/agents/shared", { instructions: "One" });
  const page = await openAs(t, ADMIN, "/#/agents/shared");
  page.on("dialog", (dialog) => dialog.accept());
  await page.locator(".version summary").click();
  for (const [name, instructions, version] of [
    ["Restore version 1", "Two", 2],
    ["Delete agent", "Three", 3],
  ]) {
    await server.api("PUT", "/v1/agents/shared", { instructions }, BEA);
    await button(page, name).click();
    await hasTexts(page.locator(".form [role=status]"), [`Version ${version}`]);
    await page.getByRole("alert").getByText("Someone else has changed this").waitFor();
    assert.deepEqual(await definitionOf("shared"), { instructions });
  }

  await textBox(page, "Instructions").fill("Four");
  await server.api("DELETE", "/v1/agents/shared", undefined, BEA);
  await button(page, "Publish").click();
  await page.getByText("Someone has deleted this agent.").waitFor();
  await button(page, "Publish").click();
  await page.getByText("Published as version").waitFor();
  assert.deepEqual(await definitionOf("shared"), { instructions: "Four" });
});

test("a new agent cannot replace one of its name", async (t) => {
  const page = await openAs(t, ADMIN, "/#/new-agent");
  await textBox(page, "Name").fill("taken");
  await server.api("PUT", "/v1/agents/taken", { instructions: "Bea's" }, BEA);
  await button(page, "Create").click();
  await page.getByText("There is already an agent called “taken”.").waitFor();
  assert.deepEqual(await definitionOf("taken"), { instructions: "Bea's" });
});

test("the agent editor keeps every setting that was not touched", async (t) => {
  const definition = {
    tools: [],
    memory: false,
    top_p: 0.5,
    seed: 7,
    stop: ["END"],
    parallel_tool_calls: false,
  };
  const { definition: stored } = await server.api("PUT", "/v1/agents/exact", definition);
  const page = await openAs(t, ADMIN, "/#/agents/exact");
  await textBox(page, "Description").fill("Precise");
  await button(page, "Publish").click();
  await page.getByText("Published as version 2.").waitFor();
  assert.deepEqual(await definitionOf("exact"), { ...stored, description: "Precise" });
});

test("saving a schedule that another admin has changed is a conflict, and then keeps both changes", async (t) => {
  const run = { input: "Report", instructions: "Be brief.", context: { team: "sales" } };
  const { id } = await server.api("POST", "/v1/schedules", { cron: YEARLY, run });
  const page = await openAs(t, ADMIN, "/#/schedules");
  await button(page, "Edit schedule").click();
  await textBox(page, "Message").fill("Long report");
  await server.api("PATCH", `/v1/schedules/${id}`, { cron: "0 9 2 2 *" }, BEA);

  await button(page, "Save").click();
  await conflict(page).waitFor();
  await saveDialog(page);
  const saved = await server.api("GET", `/v1/schedules/${id}`);
  assert.deepEqual(
    [saved.cron, saved.run.input, saved.run.instructions, saved.context],
    ["0 9 2 2 *", "Long report", "Be brief.", { team: "sales" }],
  );
});

test("a note that was changed meanwhile is a conflict", async (t) => {
  const { id } = await server.api("POST", "/v1/memories", { text: "Likes tea" });
  const page = await openAs(t, ADMIN, "/#/memories");
  await button(page, "Edit note").click();
  await textBox(page, "Note").fill("Likes green tea");
  await server.api("PATCH", `/v1/memories/${id}`, { text: "Likes coffee" });
  await button(page, "Save").click();
  await hasTexts(conflict(page).locator("pre"), ["Likes coffee"]);
  await saveDialog(page);
  await hasTexts(page.locator(".row .text"), ["Likes green tea"]);
});

test("an end user's schedule that an admin corrects stays theirs, with its context and their rights", async (t) => {
  const token = identity.tokenOf("ann");
  const run = { input: "Reprot", metadata: { topic: "sales" } };
  const made = await server.api("POST", "/v1/schedules", { cron: YEARLY, run }, token);
  const page = await openAs(t, ADMIN, "/#/schedules");
  await button(page, "Edit schedule").click();
  await textBox(page, "Message").fill("Report");
  await page.getByLabel("Agent", { exact: true }).selectOption("staff");
  await button(page, "Save").click();
  await page.getByRole("alert").getByText("This schedule is held to the rights of jwt:ann.").waitFor();
  await page.getByLabel("Agent", { exact: true }).selectOption("default");
  await saveDialog(page);

  const saved = await server.api("GET", `/v1/schedules/${made.id}`);
  assert.deepEqual([saved.by_end_user, saved.context], [true, { sub: "ann" }]);
  assert.deepEqual(saved.run, { ...made.run, input: "Report" });
  const own = await openAs(t, token, "/#/schedules");
  await button(own, "Edit schedule").click();
  await textBox(own, "Message").fill("My report");
  await saveDialog(own);
  await hasTexts(own.locator(".row .title"), ["My report"]);
});

test("a schedule that the server has paused says why", async (t) => {
  await server.api("POST", "/v1/schedules", { cron: YEARLY, run: { input: "Report" }, paused: true });
  const withReason = async (route) => {
    const { data } = await (await route.fetch()).json();
    await route.fulfill({ json: { data: [{ ...data[0], paused_reason: "the key `acme` is gone" }] } });
  };
  const prepare = (page) => page.route(/\/v1\/schedules$/, withReason);
  const page = await openAs(t, ADMIN, "/#/schedules", { prepare });
  await page.locator(".row").getByText("The key “acme” is gone.").waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("in another admin's thread a file goes inside the message, and an edit of the first is one's own", async (t) => {
  const run = await play({ input: "Hello" }, (call) => call.text("Hi").finish(), BEA);
  const page = await openAs(t, ADMIN, `/#/threads/${run.thread_id}`);
  const file = { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("Noted") };
  await page.locator("input[type=file]").setInputFiles(file);
  await say(page, "Read it");
  const call = await provider.next();
  assert.match(JSON.stringify(call.body.messages), /Noted/);
  call.text("Read").finish();
  await (await turnIs(page, 2, "completed")).locator(link(page, "a.txt")).waitFor();

  await button(page, "Edit and resend").first().click();
  await button(page, "Resend").click();
  (await provider.next()).text("Hi again").finish();
  await heading(page, "Hello (edited)").waitFor();
  assert.equal((await server.api("GET", `/v1${new URL(page.url()).hash.slice(1)}`)).owner, "default");
});
