// Stores of documents in the console.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  button,
  hasTexts,
  heading,
  link,
  losingAnswer,
  PHONE,
  setUpConsole,
  textBox,
} from "./support/console.js";
import { startIdentity } from "./support/identity.js";
import { drop, folderOf, pick } from "./support/uploads.js";

const ADMIN = "an-admin-key-for-the-console";
const identity = await startIdentity([]);
after(identity.stop);
const { server, openAs } = await setUpConsole({
  key: ADMIN,
  config: () => `
    ${identity.config}

    [limits]
    file_bytes = 50000`,
});

const fileRow = (page, name) => page.locator(".store-files .row").filter({ hasText: name });
const fileNames = (page) => page.locator(".store-files .title");
const uploads = (page) => page.getByRole("list", { name: "Uploads" });
const uploaded = async (name) =>
  (await server.api("GET", "/v1/files")).data.filter(({ filename }) => filename === name);

async function openStore(t, name, options) {
  const { id } = await server.api("POST", "/v1/vector_stores", { name });
  const page = await openAs(t, ADMIN, `/#/knowledge/${id}`, options);
  await heading(page, name).waitFor();
  return page;
}

async function search(page, query) {
  await page.getByRole("searchbox", { name: "Try a search" }).fill(query);
  await page.keyboard.press("Enter");
}

test("a store is made once despite a lost answer, filled, searched, emptied and deleted", async (t) => {
  const page = await openAs(t, ADMIN);
  await link(page, "Knowledge").click();
  await button(page, "New store").click();
  await textBox(page, "Name").fill("handbook");
  await losingAnswer(page, "POST", "**/v1/vector_stores", () => button(page, "Create").click());
  await button(page, "Create").click();
  await heading(page, "handbook").waitFor();

  const returns = "Return an anvil within 30 days. <img src=x onerror=alert(1)>";
  await drop(page, { "returns.txt": returns, "hours.txt": "We open at nine.", "bad.pdf": "%PDF-1.7 torn" });
  await fileRow(page, "returns.txt").getByText("Ready").waitFor();
  await fileRow(page, "bad.pdf").getByText("It is damaged").waitFor();
  await page.getByText("3 files · 1 failed").waitFor();

  await search(page, "anvils");
  const passages = page.getByRole("list", { name: "Passages" });
  await hasTexts(passages.locator(".text"), [returns]);
  assert.match(await passages.locator("header").textContent(), /^returns\.txtScore [01]\.\d\d$/);

  await button(page, "Remove returns.txt").press("Enter");
  await button(page, "Remove").click();
  await hasTexts(fileNames(page), ["bad.pdf", "hours.txt"]);
  await heading(page, "Files").and(page.locator(":focus")).waitFor();
  assert.equal((await uploaded("returns.txt")).length, 1);
  await search(page, "anvils");
  await page.getByText("No passage matches.").waitFor();

  await page.getByLabel("Files to show").selectOption("Failed");
  await hasTexts(fileNames(page), ["bad.pdf"]);
  await button(page, "Remove bad.pdf").click();
  await page.getByLabel("Also delete it from the server").check();
  await button(page, "Remove").click();
  await page.getByText("No file has this status.").waitFor();
  assert.deepEqual(await uploaded("bad.pdf"), []);

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete store").click();
  await page.getByText("No stores yet.").waitFor();
});

test("a refused upload says why and stops no other, and one that is tried again is stored once", async (t) => {
  const page = await openStore(t, "prices", PHONE);
  await drop(page, { "huge.txt": "x".repeat(60_000), "small.txt": "Tea is 3." });
  await uploads(page).getByText("too large").waitFor();
  await fileRow(page, "small.txt").waitFor();
  await button(page, "Do not add huge.txt").click();

  const file = { name: "cake.txt", mimeType: "text/plain", buffer: Buffer.from("Cake is 4.") };
  await losingAnswer(page, "POST", "**/v1/vector_stores/*/files", () => pick(page, "Choose files", file));
  await button(uploads(page), "Try again").press("Enter");
  await uploads(page).waitFor({ state: "hidden" });
  await hasTexts(fileNames(page), ["cake.txt", "small.txt"]);
  assert.equal((await uploaded("cake.txt")).length, 1);
});

test("a folder's documents go on uploading behind another view, without its hidden files", async (t) => {
  const page = await openStore(t, "policies");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/v1/files", (route) => held.then(() => route.fallback()));
  await pick(page, "Choose a folder", await folderOf(t, { "hr/leave.md": "Thirty days.", ".env": "A=b" }));
  await hasTexts(uploads(page).locator(".main"), ["leave.mdUploading…"]);
  await link(page.getByRole("main"), "Knowledge").click();
  await link(page, "policies").click();
  await uploads(page).getByText("leave.md").waitFor();
  release();
  await hasTexts(fileNames(page), ["leave.md"]);
});

test("a file whose index had no room is indexed when it is tried again", async (t) => {
  const { key } = await server.api("POST", "/v1/keys", { owner: "tight" });
  await server.api("PUT", "/v1/owners/tight/quota", { stored_bytes: 100_000 });
  const { id } = await server.api("POST", "/v1/vector_stores", { name: "notes" }, key);
  const page = await openAs(t, key, `/#/knowledge/${id}`);
  await drop(page, { "long.txt": "anvil ".repeat(7000) });
  await fileRow(page, "long.txt").getByText("no room for its index").waitFor();
  await server.api("PUT", "/v1/owners/tight/quota", { stored_bytes: 1_000_000 });
  await button(page, "Try again").click();
  await fileRow(page, "long.txt").getByText("Ready").waitFor();
});

test("a long list of stores pages", async (t) => {
  const { key } = await server.api("POST", "/v1/keys", { owner: "librarian" });
  for (let shelf = 1; shelf <= 51; shelf++)
    await server.api("POST", "/v1/vector_stores", { name: `shelf ${shelf}` }, key);
  const page = await openAs(t, key, "/#/knowledge");
  await button(page.getByRole("main"), "Show more").click();
  await link(page, "shelf 1").waitFor();
});

test("a tenant's key can only search the tenant's store, and an end user is shown no link", async (t) => {
  await server.api("PUT", "/v1/tenants/acme", {});
  const response = await fetch(`${server.url}/v1/keys`, {
    method: "POST",
    headers: { Authorization: `Bearer ${ADMIN}`, "Runwire-Tenant": "acme" },
    body: JSON.stringify({ owner: "boss", admin: true }),
  });
  const boss = (await response.json()).key;
  const { id } = await server.api("POST", "/v1/vector_stores", { name: "ours" }, boss);
  const { key } = await server.api("POST", "/v1/keys", { owner: "shop" }, boss);

  const page = await openAs(t, key, `/#/knowledge/${id}`);
  await search(page, "anvil");
  await page.getByText("No passage matches.").waitFor();
  for (const control of [button(page, "Delete store"), button(page, "Choose files"), link(page, "Skills")])
    assert.equal(await control.count(), 0);

  const chat = await openAs(t, identity.tokenOf("ann"));
  await link(chat, "New thread").waitFor();
  assert.equal(await link(chat, "Knowledge").or(link(chat, "Skills")).count(), 0);
});

test("a corrected document can replace the one of its name", async (t) => {
  const page = await openStore(t, "policies");
  await drop(page, { "refunds.txt": "Refunds take 30 days." });
  await fileRow(page, "refunds.txt").getByText("Ready").waitFor();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  const removed = page.waitForResponse((response) => response.request().method() === "DELETE");
  await Promise.all([drop(page, { "refunds.txt": "Refunds take 14 days." }), asked, removed]);
  await uploads(page).getByRole("listitem").waitFor({ state: "detached" });
  await fileRow(page, "refunds.txt").getByText("Ready").waitFor();
  await search(page, "refunds");
  await hasTexts(page.getByRole("list", { name: "Passages" }).locator(".text"), ["Refunds take 14 days."]);
});
