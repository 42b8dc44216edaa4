// A thread's stream ends with its ticket, and the console goes on with another.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { say, setUpConsole, shows, texts, turnIs } from "./support/console.js";
import { dataFolder, expireTickets } from "./support/tickets.js";

const KEY = "a-key-for-the-console-tests";
const data = await dataFolder();
const { provider, server, openAs } = await setUpConsole({ key: KEY, variables: data.variables });
after(data.remove);

for (const [name, isAnnounced] of [
  ["is renewed before it ends", true],
  ["that ends sooner than it said is replaced", false],
]) {
  test(`a ticket ${name}, and the answer loses nothing`, async (t) => {
    const { id } = await server.api("POST", "/v1/threads");
    const prepare = (page) => expireTickets(page, data, { isAnnounced });
    const page = await openAs(t, KEY, `/#/threads/${id}`, { prepare });
    await say(page, "Count");
    const call = (await provider.next()).text("one ");
    await shows(page, "one");
    for (const word of ["two", "three"]) {
      await page.waitForResponse(/\/tickets$/);
      call.text(`${word} `);
      await shows(page, word);
    }
    call.text("four").finish();
    await turnIs(page, 1, "completed");
    assert.deepEqual(await texts(page), ["Count", "one two three four"]);
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });
}
