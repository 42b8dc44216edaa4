// What the operator does when a company signs up. It needs no restart, and nothing else uses the admin key.

const RUNWIRE = process.env.RUNWIRE_URL ?? "http://127.0.0.1:8080";

/**
 * @param {string} path
 * @param {object} body
 * @param {Record<string, string>} [headers]
 */
async function put(path, body, headers) {
  const response = await fetch(`${RUNWIRE}/v1${path}`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${process.env.RUNWIRE_API_KEY}`, ...headers },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
}

/**
 * @param {string} company
 * @param {{ tools: string[], instructions: string, providerKey?: string }} plan
 */
async function onboard(company, { tools, instructions, providerKey }) {
  await put(`/tenants/${company}`, { tools });
  await put(`/tenants/${company}/quota`, { tokens_per_day: 1_000_000, active_runs: 10 });
  await put(`/tenants/${company}/credentials/llm`, { token: providerKey });
  await put("/agents/default", { instructions, tools }, { "Runwire-Tenant": company });
  console.log(`${company} is ready`);
}

await onboard("acme", {
  tools: ["orders", "refund"],
  instructions: "You are Acme's support. Be brief.",
  providerKey: process.env.ACME_LLM_KEY,
});
await onboard("globex", {
  tools: ["orders"],
  instructions: "You are Globex's support. Be formal.",
  providerKey: process.env.GLOBEX_LLM_KEY,
});
