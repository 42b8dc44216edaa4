// Every request that /docs shows is run in a shell, as a reader would paste it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import http from "node:http";
import { tmpdir } from "node:os";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";

import OpenAI from "openai";

import { launchBrowser, newProfile } from "./support/browser.js";
import { listen } from "./support/net.js";
import { startProvider } from "./support/provider.js";
import { startServer } from "./support/server.js";

const KEY = "a-key-0123456789abcdef";
const tool = http.createServer((_, response) => response.writeHead(202).end());
let lastQuestion;
const hook = http.createServer(async (request, response) => {
  lastQuestion = await json(request);
  response.end('{"action": "allow"}');
});
const oauth = http.createServer((_, response) =>
  response.end('{"access_token": "a-token"}'),
);
const oauthUrl = await listen(oauth);
const provider = await startProvider();
const server = await startServer({
  key: KEY,
  variables: { RUNWIRE_ENCRYPTION_KEY: Buffer.alloc(32, 7).toString("base64") },
  config: `${provider.config}
    [server]
    public_url = "https://runwire.test"
    [auth.jwt]
    jwks_url = "${oauthUrl}"
    issuer = "https://id.example.com"
    audience = "runwire"
    [credentials.crm]
    [credentials.wiki]
    authorization_url = "${oauthUrl}"
    token_url = "${oauthUrl}"
    client_id = "runwire"
    [mcp.tracker]
    url = "${oauthUrl}"
    oauth = true
    ${provider.tool("edit")}
    credential = "wiki"
    [providers.own]
    protocol = "openai-chat"
    base_url = "${provider.url}/v1"
    credential = "own"
    [agents.default]
    model = "echo"
    [agents.caller]
    model = "scripted/model"
    tools = ["refund", "export", "print", "edit"]
    workspace = true
    [agents.guarded]
    hooks = ["guard"]
    [hooks.guard]
    url = "${await listen(hook)}"
    on = ["input"]
    [tools.print]
    url = "${provider.url}/tools/print"
    description = "Prints"
    parameters = { type = "object", properties = { document = { type = "string", format = "file" } } }
    ${provider.tool("refund")}
    approval = true
    [tools.export]
    url = "${await listen(tool)}"
    description = "Exports"
    deferred = true`,
});
const browser = await launchBrowser();
// The shell's curl reads this folder's .curlrc, which makes it note each answer's status.
const home = await mkdtemp(`${tmpdir()}/runwire-curl-`);
await writeFile(
  `${home}/.curlrc`,
  `dump-header = "${home}/headers"\nfail-with-body\n`,
);
after(async () => {
  await browser.close();
  tool.close();
  hook.close();
  oauth.close();
  provider.stop();
  await server.stop();
  await rm(home, { recursive: true });
});

async function runThatCalls(name) {
  const input = `Call ${name}`;
  const run = await server.api("POST", "/v1/runs", {
    agent: "caller",
    input,
    background: true,
  });
  // The runs of earlier examples may have gone on to ask the model.
  let call;
  do call = await provider.next();
  while (call.body.messages.at(-1).content !== input);
  call.toolCall(name, {}).finish();
  return run.id;
}

async function filledStore() {
  const openai = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: KEY });
  const { id } = await openai.vectorStores.create({});
  const files = [new File(["Hello"], "hello.txt")];
  const batch = await openai.vectorStores.fileBatches.uploadAndPoll(id, {
    files,
  });
  const [file] = (await openai.vectorStores.files.list(id)).data;
  return { VECTOR_STORE_ID: id, FILE_ID: file.id, BATCH_ID: batch.id };
}

async function consented() {
  const { url } = await server.api("POST", "/v1/credentials/wiki/authorize");
  const STATE = new URL(url).searchParams.get("state");
  return { NAME: "wiki", STATE, CODE: "1" };
}

/** What the page tells its reader to set. */
const SUPPLIED = {
  async retry_run() {
    const RUN_ID = await runThatCalls("refund");
    await server.api("POST", `/v1/runs/${RUN_ID}/cancel`);
    provider.next().then((call) => call.text("Done").finish());
    return { RUN_ID };
  },
  async answer_actions() {
    const RUN_ID = await runThatCalls("refund");
    const { pending_actions } = await server.api(
      "GET",
      `/v1/runs/${RUN_ID}?wait=60`,
    );
    return { RUN_ID, TOOL_CALL_ID: pending_actions[0].tool_call_id };
  },
  async post_callback() {
    const [[request], RUN_ID] = await Promise.all([
      once(tool, "request"),
      runThatCalls("export"),
    ]);
    return {
      RUN_ID,
      TOKEN: new URL(request.headers["runwire-callback"]).searchParams.get(
        "token",
      ),
    };
  },
  async get_linked_file() {
    const run = await server.api("POST", "/v1/runs", {
      agent: "caller",
      input: "Go",
      background: true,
    });
    (await provider.next())
      .toolCall("write_file", { path: "hello.txt", content: "Hello" })
      .toolCall("print", { document: "hello.txt" })
      .finish();
    const call = await provider.nextTool("print");
    call.reply("Printed");
    (await provider.next()).text("Done").finish();
    await server.api("GET", `/v1/runs/${run.id}?wait=60`);
    return {
      TOKEN: new URL(call.arguments.document).searchParams.get("token"),
    };
  },
  async get_linked_attachment() {
    const file = {
      type: "file",
      media_type: "text/plain",
      data: btoa("Hello"),
    };
    await server.api("POST", "/v1/runs", {
      agent: "guarded",
      input: [file],
      stream: false,
    });
    const [{ url }] = lastQuestion.attachments;
    return { TOKEN: new URL(url).searchParams.get("token") };
  },
  async get_run_settings() {
    const body = { input: "Hi", context: { customer: 7 }, stream: false };
    return { RUN_ID: (await server.api("POST", "/v1/runs", body)).id };
  },
  async publish_agent() {
    await server.api("PUT", "/v1/agents/drafted?draft=true", {});
    return { NAME: "drafted" };
  },
  add_vector_store_file: filledStore,
  get_vector_store_file: filledStore,
  update_vector_store_file: filledStore,
  remove_vector_store_file: filledStore,
  get_vector_store_file_content: filledStore,
  add_file_batch: filledStore,
  get_file_batch: filledStore,
  cancel_file_batch: filledStore,
  list_files_of_batch: filledStore,
  begin_sign_in: () => ({ NAME: "wiki" }),
  async follow_sign_in_link() {
    const RUN_ID = await runThatCalls("edit");
    await server.api("GET", `/v1/runs/${RUN_ID}?wait=60`);
    return { NAME: "wiki", RUN_ID };
  },
  take_consent: consented,
  async confirm_sign_in() {
    const { STATE } = await consented();
    const callback = `${server.url}/v1/credentials/wiki/callback?code=1&state=${STATE}`;
    const { headers } = await fetch(callback, { redirect: "manual" });
    // The run of the link's example would go on.
    const { data } = await server.api("GET", "/v1/runs?status=paused");
    for (const { id } of data)
      await server.api("POST", `/v1/runs/${id}/cancel`);
    const page = new URL(headers.get("location"));
    return {
      NAME: "wiki",
      CONFIRMATION: page.searchParams.get("confirmation"),
    };
  },
  async resume_mcp_call() {
    const params = { name: "default", arguments: { input: "Hello" } };
    const response = await fetch(`${server.url}/mcp`, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${KEY}`,
        "MCP-Protocol-Version": "2025-11-25",
      },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params,
      }),
    });
    return { EVENT_ID: /^id: (.*)/m.exec(await response.text())[1] };
  },
  put_credential: () => ({ NAME: "crm" }),
  delete_credential: () => ({ NAME: "crm" }),
  put_tenant_credential: () => ({ NAME: "own" }),
  delete_tenant_credential: () => ({ NAME: "own" }),
};

/** Resolves to the last answer. A thread's stream never ends, so it is left once it has begun. */
async function paste(commands, variables, isEndless) {
  const env = {
    PATH: process.env.PATH,
    CURL_HOME: home,
    RUNWIRE_API_KEY: KEY,
    ...variables,
  };
  const shell = spawn("sh", ["-eu", "-c", commands], { env, detached: true });
  let [body, errors] = ["", ""];
  shell.stdout.on("data", (text) => (body += text));
  shell.stderr.on("data", (text) => (errors += text));
  if (isEndless) shell.stdout.once("data", () => process.kill(-shell.pid));
  const [code] = await once(shell, "close");
  assert.ok(!code && !errors, `${commands}\n${errors}${body}`);
  const headers = await readFile(`${home}/headers`, "utf8");
  return {
    body,
    status: headers.split(" ")[1],
    mediaType: /^content-type: ([^;\s]+)/im.exec(headers)?.[1],
  };
}

test("each route's example works, and its example answer has no field that the real one lacks", async (t) => {
  const page = await (await newProfile(t, browser)).newPage();
  await page.goto(`${server.url}/docs`);
  const { paths } = await server.api("GET", "/openapi.json");
  for (const { operationId, responses } of Object.values(paths).flatMap(
    Object.values,
  )) {
    await t.test(operationId, async () => {
      const commands = await page
        .locator(`#${operationId} .request`)
        .textContent();
      const shown = await page
        .locator(`#${operationId} .answer`)
        .allTextContents();
      const answer = await paste(
        commands,
        await SUPPLIED[operationId]?.(),
        operationId === "stream_thread",
      );
      assert.ok(answer.status in responses, answer.status);
      assert.ok(shown.length > 0 || !answer.body, "it has no example answer");
      if (answer.mediaType !== "application/json") return;
      const [example, real] = [shown[0], answer.body].map((text) =>
        JSON.parse(text),
      );
      assert.notDeepEqual(example, {});
      assert.deepEqual(
        Object.keys(example).filter((name) => !(name in real)),
        [],
      );
    });
  }
});

test("the reference says how to authenticate and what a frame holds, and copies a request", async (t) => {
  const page = await (
    await newProfile(t, browser, {
      permissions: ["clipboard-read", "clipboard-write"],
    })
  ).newPage();
  await page.goto(`${server.url}/docs`);
  assert.match(
    await page.locator("#auth-bearer").textContent(),
    /Authorization: Bearer/,
  );
  assert.deepEqual(await page.locator("#frame dt").allTextContents(), [
    "id",
    "event",
    "data",
  ]);
  await page
    .locator("#get_thread")
    .getByRole("button", { name: "Copy" })
    .click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    await page.locator("#get_thread .request").textContent(),
  );
});
