// The filters of the list of runs: dates, ids that are none, and trials.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hasTexts, pollNow, setUpConsole } from "./support/console.js";

const { server, open } = await setUpConsole({ config: () => `[agents.parrot]\nmodel = "echo"` });
const real = await server.api("POST", "/v1/runs", { agent: "parrot", input: "Real", stream: false });
await server.api("POST", "/v1/trials", { run: { agent: "parrot", input: "Tried", stream: false } });
const BOTH = ["Tried", "Real"];

const titles = (page) => page.locator(".row .title:visible");
const filter = (page, label) => page.getByRole("search").getByLabel(label, { exact: true });
const says = (page, text) => page.getByRole("status").getByText(text).waitFor();

test("a date without a time means midnight on the reader's clock", async (t) => {
  const page = await open(t, "/#/runs", { timezoneId: "Asia/Tokyo" });
  await hasTexts(titles(page), BOTH);
  const asksFrom = (instant, act) =>
    Promise.all([
      page.waitForRequest((request) => new URL(request.url()).searchParams.get("created_after") === instant),
      act(),
    ]);
  await asksFrom("2999-01-01T15:00:00.000Z", () => filter(page, "After").fill("2999-01-02"));
  await page.getByText("No run matches these filters.").waitFor();
  await asksFrom("2999-01-02T00:30:00.000Z", () => filter(page, "After, time of day").fill("09:30"));
  await asksFrom("2999-01-02T00:30:00.000Z", () => page.reload());
  await filter(page, "After").fill("");
  await says(page, "Give “After” a date too");

  await page.goto(new URL("#/runs?created_before=2001-01-01", page.url()).href);
  await page.getByText("No run matches these filters.").waitFor();
  assert.equal(await filter(page, "Before").inputValue(), "2001-01-01");
});

test("a date that is typed in part is not passed over in silence", async (t) => {
  const page = await open(t, "/#/runs");
  await hasTexts(titles(page), BOTH);
  await filter(page, "Before").pressSequentially("03");
  await filter(page, "Agent").focus();
  await says(page, "Finish the date of “Before”");
  await hasTexts(titles(page), []);
});

test("a bad id shows no rows and says why, until it is put right", async (t) => {
  const page = await open(t, "/#/runs");
  await hasTexts(titles(page), BOTH);
  const enter = async (id) => {
    await filter(page, "Parent run's id").fill(id);
    await page.keyboard.press("Enter");
  };
  await enter("019b7a4e");
  for (const act of [() => pollNow(page), () => page.reload()]) {
    await act();
    await says(page, "is not a whole id");
    await hasTexts(titles(page), []);
  }
  await enter(real.id);
  await page.getByText("No run matches these filters.").waitFor();
  await enter("");
  await hasTexts(titles(page), BOTH);
  await hasTexts(page.locator(".callout:visible"), []);
});

test("trials are marked, and can be shown alone or left out", async (t) => {
  const page = await open(t, "/#/runs");
  await hasTexts(page.locator(".row:has(.badge:text-is('Trial')) .title"), ["Tried"]);
  await filter(page, "Trials").selectOption("Only trials");
  await hasTexts(titles(page), ["Tried"]);
  await filter(page, "Trials").selectOption("Left out");
  await page.reload();
  await hasTexts(titles(page), ["Real"]);
});
