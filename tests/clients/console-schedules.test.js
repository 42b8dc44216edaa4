// Saying when a schedule fires, without cron.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { cronOf, recurrenceOf } from "../../console/views/recurrence.js";
import { button, hasTexts, setUpConsole } from "./support/console.js";

const { server, open } = await setUpConsole();
const IN_TOKYO = { timezoneId: "Asia/Tokyo", locale: "en-GB" };

const schedules = async () => (await server.api("GET", "/v1/schedules")).data;
const control = (page, label) => page.getByRole("dialog").getByLabel(label, { exact: true });
const nextTimes = (page) => page.getByRole("region", { name: "Next times" });

async function set(page, values) {
  for (const [label, value] of Object.entries(values)) {
    const isList = await control(page, label).evaluate((element) => element.localName === "select");
    await control(page, label)[isList ? "selectOption" : "fill"](value);
  }
}

async function save(page) {
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

afterEach(async () => {
  for (const { id } of await schedules()) await server.api("DELETE", `/v1/schedules/${id}`);
});

test("an expression is taken for a plain choice only if that has the same times", () => {
  for (const [cron, plain] of [
    ["05  7 * * 1-5", "5 7 * * MON-FRI"],
    ["0 9 * * 0", "0 9 * * SUN"],
    ["0 9 * * 7", "0 9 * * SUN"],
    ["0 9 * * sat", "0 9 * * SAT"],
    ["0 0 01 * *", "0 0 1 * *"],
  ])
    assert.equal(cronOf(recurrenceOf(cron)), plain);
  const others = ["*/15 * * * *", "0 * * * MON", "0 9 1 1 *", "0 9 1 * MON", "0 9 * * 1,3", "0 9 * * 5#2"];
  for (const cron of others) assert.equal(recurrenceOf(cron), undefined, cron);
});

for (const [values, cron, words] of [
  [{ When: "hourly", "Minutes past the hour": "5" }, "5 * * * *", "Every hour at :05"],
  [{ When: "daily", "Time of day": "17:30" }, "30 17 * * *", "Every day at 17:30"],
  [{ When: "weekdays" }, "0 9 * * MON-FRI", "Every weekday at 09:00"],
  [{ When: "weekly", "Day of the week": "SUN" }, "0 9 * * SUN", "Every Sunday at 09:00"],
  [{ When: "monthly", "Day of the month": "L" }, "0 9 L * *", "The last day of every month at 09:00"],
]) {
  test(`“${words}” is made in the browser's zone, and opens as it was chosen`, async (t) => {
    const page = await open(t, "/#/schedules", IN_TOKYO);
    await button(page, "New schedule").click();
    await set(page, { Message: "Report", ...values });
    await save(page);
    const [made] = await schedules();
    assert.deepEqual([made.cron, made.timezone], [cron, "Asia/Tokyo"]);
    await page.getByText(`${words} in Asia/Tokyo`).waitFor();
    await button(page, "Edit schedule").click();
    for (const [label, value] of Object.entries(values))
      assert.equal(await control(page, label).inputValue(), value);
  });
}

test("an edit keeps the spelling of the expression, and a zone that the browser does not list", async (t) => {
  const timing = { cron: "0 9 * * 1-5", timezone: "US/Pacific" };
  await server.api("POST", "/v1/schedules", { ...timing, run: { input: "Report" }, paused: true });
  const page = await open(t, "/#/schedules", IN_TOKYO);
  await button(page, "Edit schedule").click();
  assert.equal(await control(page, "When").inputValue(), "weekdays");
  await set(page, { Message: "Sales" });
  await save(page);
  const [{ cron, timezone }] = await schedules();
  assert.deepEqual({ cron, timezone }, timing);
});

test("a custom expression opens as one, and outlasts a look at the plain choices", async (t) => {
  await server.api("POST", "/v1/schedules", { cron: "0 9 1 1 *", run: { input: "Report" } });
  const page = await open(t, "/#/schedules");
  await button(page, "Edit schedule").click();
  assert.equal(await control(page, "When").inputValue(), "cron");
  await set(page, { When: "daily" });
  await set(page, { When: "cron" });
  assert.equal(await control(page, "Cron expression").inputValue(), "0 9 1 1 *");
});

test("the next times follow the form and its draft, and are those of the saved schedule", async (t) => {
  const page = await open(t, "/#/schedules", IN_TOKYO);
  const fridays = nextTimes(page).getByText(/^Fri.* 18:45 CES?T$/);
  await button(page, "New schedule").click();
  await set(page, { Message: "Report", When: "weekly", "Day of the week": "FRI" });
  await set(page, { "Time of day": "18:45", "Time zone": "Europe/Oslo" });
  await fridays.nth(4).waitFor();
  await page.reload();
  await button(page, "New schedule").click();
  await fridays.nth(4).waitFor();

  await set(page, { When: "cron" });
  assert.equal(await control(page, "Cron expression").inputValue(), "45 18 * * FRI");
  await set(page, { "Cron expression": "often" });
  await nextTimes(page)
    .getByText(/^Cron: /)
    .waitFor();
  await hasTexts(fridays, []);

  await set(page, { When: "weekly" });
  const first = await fridays.first().getAttribute("datetime");
  await save(page);
  assert.equal(Date.parse((await schedules())[0].next_run_at), Date.parse(first));
});
