// Tenants in the console: managing them, acting inside one, their keys, and usage by owner.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  hasTexts,
  heading,
  link,
  messageBox,
  say,
  secondTab,
  setUpConsole,
  shows,
  signIn,
  signInDialog,
  textBox,
  turnIs,
} from "./support/console.js";

const OPERATOR = "the-operators-key-for-the-tests";
const { provider, server, proxy, openAs, play } = await setUpConsole({ key: OPERATOR });

const banner = (page) => page.getByRole("region", { name: "Current tenant" });
const choice = (page, name) => page.getByLabel(name, { exact: true });
const figures = (page) => page.locator(".figures dd");
const lines = (page) => page.locator("tbody th");
const allStorage = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

/** Posts as the operator, inside `tenant`. */
async function postInside(tenant, route, body, headers = {}) {
  const response = await fetch(server.url + route, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${OPERATOR}`,
      "Runwire-Tenant": encodeURIComponent(tenant),
      ...headers,
    },
    body: JSON.stringify(body),
  });
  assert.ok(response.ok, await response.clone().text());
  return response.json();
}

/** A tenant with an admin, an agent, and a user whose run waits for an approval. */
async function seedTenant(name, tokens) {
  await server.api("PUT", `/v1/tenants/${name}`, { agents: ["default"] });
  const { key: admin } = await postInside(name, "/v1/keys", { owner: `${name}-boss`, admin: true });
  const { key: user } = await postInside(name, "/v1/keys", { owner: "ann" });
  await server.api("PUT", `/v1/agents/${name}-helper`, { instructions: "Help." }, admin);
  const script = (call) => call.toolCall("refund", { order: name }).finish({ input: tokens, output: 0 });
  const run = await play({ input: `Question at ${name}` }, script, user);
  return { admin, user, thread: `#/threads/${run.thread_id}` };
}

const acme = await seedTenant("acme", 700);
const globex = await seedTenant("globex", 300);

test("the operator makes a tenant and sets its grants and caps, without undoing a colleague's change", async (t) => {
  const page = await openAs(t, OPERATOR);
  await link(page, "Tenants").click();
  await button(page, "New tenant").click();
  await textBox(page, "Name").fill("acme");
  await button(page, "Create").click();
  await page.getByText("There is already a tenant called “acme”.").waitFor();
  await textBox(page, "Name").fill("Müller & Co/1");
  await page.keyboard.press("Enter");
  await heading(page, "Müller & Co/1").waitFor();

  const route = `/v1/tenants/${encodeURIComponent("Müller & Co/1")}`;
  const grants = page.getByRole("region", { name: "Grants" });
  await textBox(page, "Tools").fill("weather\n refund \n");
  await server.api("PUT", route, { agents: ["default"] });
  await button(page, "Save grants").click();
  await grants.getByText("Someone else changed this").waitFor();
  await button(page, "Save grants").click();
  await grants.getByText("Saved", { exact: true }).waitFor();
  const { models, tools, agents } = await server.api("GET", route);
  assert.deepEqual([models, tools, agents], [null, ["weather", "refund"], ["default"]]);

  await choice(page, "Tokens a day").fill("5000");
  await choice(page, "Storage in MB").fill("1.5");
  await button(page, "Save caps").click();
  await page.getByText("0 used today.").waitFor();
  const caps = await server.api("GET", `${route}/quota`);
  assert.deepEqual([caps.tokens_per_day, caps.stored_bytes, caps.active_runs], [5000, 1_500_000, null]);

  await link(page.getByRole("main"), "Tenants").click();
  await link(page, "acme").click();
  await hasTexts(figures(page).nth(1), ["700"]);
});

test("a tenant's admin sees its own agents, threads, inbox, keys and usage, and nothing of another's", async (t) => {
  const page = await openAs(t, acme.admin, `/?tenant=globex${acme.thread}`);
  await shows(page, "Question at acme");
  assert.equal(page.url(), `${proxy.url}/${acme.thread}`);
  const views = { Agents: "acme-helper", Inbox: "Question at acme", Keys: "acme-boss", Usage: "700" };
  for (const [name, text] of Object.entries(views)) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await heading(page, name).waitFor();
    await page.getByRole("main").getByText(text, { exact: true }).first().waitFor();
    assert.doesNotMatch(await page.content(), /globex|Tenants/);
  }
  await hasTexts(choice(page, "By").locator("option"), ["Model", "Agent", "Owner"]);
  await page.goto(`${proxy.url}/#/tenants`);
  await page.getByText("Only the server's operator can manage tenants").waitFor();
  await page.goto(`${proxy.url}/${globex.thread}`);
  await page.getByText("That thread is not here.").waitFor();
});

test("a key's secret is shown once, and works until it is revoked", async (t) => {
  const page = await openAs(t, acme.admin, "/#/keys");
  await button(page, "New key").click();
  await textBox(page, "Owner").fill("billing");
  await textBox(page, "Agents").fill("acme-*");
  await button(page, "Create").click();
  const secret = await page.locator(".secret code").textContent();
  const { owner, tenant, admin } = await server.api("GET", "/v1/me", undefined, secret);
  assert.deepEqual([owner, tenant, admin], ["billing", "acme", false]);
  await button(page, "Done").click();
  assert.ok(!((await page.content()) + (await allStorage(page))).includes(secret));

  const row = page.locator(".row", { hasText: "billing" });
  page.once("dialog", (dialog) => dialog.accept());
  await button(row, "Revoke").click();
  await row.waitFor({ state: "detached" });
  await assert.rejects(server.api("GET", "/v1/me", undefined, secret), /401/);
});

test("usage narrows to a tenant, an owner and dates, which the address keeps", async (t) => {
  const page = await openAs(t, OPERATOR, "/#/usage?by=tenant");
  await hasTexts(lines(page), ["acme", "globex"]);
  await choice(page, "By").selectOption("owner");
  await hasTexts(lines(page), ["ann · acme", "ann · globex"]);
  await link(page, "ann · globex").click();
  await hasTexts(lines(page), ["scripted/model"]);
  await choice(page, "Period").selectOption("dates");
  await choice(page, "From").fill("2024-01-01");
  await page.reload();
  await page.getByRole("list", { name: "Tokens per month" }).waitFor();
  await hasTexts(figures(page).nth(1), ["300"]);
  await choice(page, "To").fill("2023-12-31");
  await page.getByText("a last day that is not before it").waitFor();
  await choice(page, "To").fill("2024-01-31");
  await page.getByText("No model has reported usage for “ann” in this period.").waitFor();
});

test("usage has a line for each of more than 50 owners, and finds any of them", async (t) => {
  await server.api("PUT", "/v1/tenants/crowd", {});
  const owners = Array.from({ length: 52 }, (_, index) => `user-${index}`);
  const start = (owner) =>
    postInside("crowd", "/v1/runs", { input: "Hi", stream: false }, { "Runwire-Owner": owner });
  const runs = Promise.all(owners.map(start));
  for (let left = owners.length; left > 0; left--) (await provider.next()).text("Hello").finish();
  await runs;

  const page = await openAs(t, OPERATOR, "/?tenant=crowd#/usage?by=owner");
  await button(page.getByRole("main"), "Show more").click();
  assert.deepEqual((await lines(page).allTextContents()).sort(), owners.sort());
  await choice(page, "Owner").fill("user-51");
  await page.keyboard.press("Enter");
  await hasTexts(lines(page), ["user-51"]);
});

test("inside a tenant, requests, streams, uploads and drafts are that tenant's, in that tab alone", async (t) => {
  const outside = await openAs(t, OPERATOR);
  await messageBox(outside).fill("Draft outside");
  const page = await secondTab(outside);
  await link(page, "Tenants").click();
  await link(page, "Act inside acme").click();
  await banner(page).getByText("acme").waitFor();
  await hasTexts(page.locator(".threads a span"), ["Question at acme"]);
  assert.equal(await messageBox(page).inputValue(), "");

  const file = { name: "note.txt", mimeType: "text/plain", buffer: Buffer.from("A note") };
  await page.locator("input[type=file]").setInputFiles(file);
  await say(page, "Sent inside");
  const call = (await provider.next()).text("Streamed inside");
  await shows(page, "Streamed inside");
  call.finish();
  await turnIs(page, 1, "completed");
  for (const list of ["threads", "files"])
    assert.equal((await server.api("GET", `/v1/${list}`)).data[0].tenant, "acme");
  await link(page, "New thread").click();
  await heading(page, "Start a thread").waitFor();
  await messageBox(page).fill("Draft at acme");
  await page.reload();
  assert.equal(await messageBox(page).inputValue(), "Draft at acme");

  await outside.reload();
  assert.equal(await messageBox(outside).inputValue(), "Draft outside");
  assert.equal(await banner(outside).count(), 0);
  await link(banner(page), "Leave").click();
  await link(page, "Act inside globex").click();
  await banner(page).getByText("globex").waitFor();
  assert.equal(await messageBox(page).inputValue(), "");

  await button(page, "Sign out").click();
  await signInDialog(page).waitFor();
  assert.equal(page.url(), `${proxy.url}/`);
  assert.doesNotMatch(await allStorage(page), /Draft|acme/);
});

test("a tenant that is not there can be left", async (t) => {
  const page = await openAs(t, OPERATOR, "/?tenant=gone");
  await page.getByText("That tenant is not here.").waitFor();
  await link(banner(page), "Leave").click();
  await heading(page, "Tenants").waitFor();
});

test("a thread's link opens after signing in where another caller was signed in before", async (t) => {
  const { id, key } = await postInside("globex", "/v1/keys", { owner: "leaver" });
  const page = await openAs(t, key);
  await messageBox(page).fill("The leaver's draft");
  await page.goto("about:blank");
  await server.api("DELETE", `/v1/keys/${id}`);
  await page.goto(`${proxy.url}/${acme.thread}`);
  await signIn(page, acme.user);
  await shows(page, "Question at acme");
  assert.doesNotMatch(await allStorage(page), /leaver/);
});

test("from outside a tenant, the operator attaches a file to its user's thread", async (t) => {
  const { user } = await seedTenant("initech", 1);
  const thread = await server.api("POST", "/v1/threads", {}, user);
  const page = await openAs(t, OPERATOR, `/#/threads/${thread.id}`);
  const file = { name: "note.txt", mimeType: "text/plain", buffer: Buffer.from("Call back") };
  await page.locator(".composer input[type=file]").setInputFiles(file);
  await say(page, "See the note");
  (await provider.next()).text("Seen").finish();
  await turnIs(page, 1, "completed");
  const { data } = await server.api("GET", "/v1/files", undefined, user);
  assert.deepEqual(
    data.map(({ filename }) => filename),
    ["note.txt"],
  );
});
