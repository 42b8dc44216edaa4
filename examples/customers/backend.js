// The backend of a support product. Each customer has an agent, and each of its users is an owner.

const RUNWIRE = process.env.RUNWIRE_URL ?? "http://127.0.0.1:8080";

/** Calls Runwire with the admin key. With `owner`, the call has that owner's rights and no more. */
async function api(method, path, body, owner) {
  const headers = { Authorization: `Bearer ${process.env.RUNWIRE_API_KEY}` };
  if (owner) headers["Runwire-Owner"] = encodeURIComponent(owner);
  const response = await fetch(RUNWIRE + path, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
  return answer;
}

const ownerOf = ({ customer, name }) => `${customer}:${name}`;

/** Call it again whenever the customer edits its prompt. It needs no restart. */
function saveCustomer(customer, prompt) {
  return api("PUT", `/v1/agents/${customer}`, {
    instructions_template: `${prompt} You are talking to {{ context.user }}. Today is {{ today }}.`,
    tools: ["orders"],
  });
}

function limit(user, tokens_per_day) {
  return api("PUT", `/v1/owners/${encodeURIComponent(ownerOf(user))}/quota`, { tokens_per_day });
}

/** Call it when a user has signed in to the shop. */
function connectShop(user, token) {
  return api("PUT", "/v1/credentials/shop", { token }, ownerOf(user));
}

async function ask(user, input) {
  const context = { customer: user.customer, user: user.name };
  const request = { agent: user.customer, input, context, stream: false };
  const answer = await api("POST", "/v1/runs", request, ownerOf(user)).then(
    (run) => run.output ?? run.error?.message ?? run.stop_reason,
    (error) => (error.code === "quota_exceeded" ? "That is all for today." : Promise.reject(error)),
  );
  console.log(`${ownerOf(user)}: ${answer}`);
}

async function printBills() {
  const { data } = await api("GET", "/v1/usage?group_by=agent");
  for (const { agent, total_tokens, cost_usd } of data) {
    console.log(`${agent} used ${total_tokens} tokens, for $${(cost_usd ?? 0).toFixed(4)}`);
  }
}

const ann = { customer: "acme", name: "ann" };
const bob = { customer: "globex", name: "bob" };

await saveCustomer("acme", "You are Acme's support. Be brief.");
await saveCustomer("globex", "You are Globex's support. Be formal.");
await Promise.all([ann, bob].map((user) => limit(user, 100_000)));

await connectShop(ann, "shop-token-of-ann");
await ask(ann, "Where is my order?");

// Bob has not connected the shop, so the tool's call ends in `credential_required`.
await ask(bob, "Where is my order?");
await connectShop(bob, "shop-token-of-bob");
await ask(bob, "I have connected the shop. Where is my order?");

await limit(ann, 1);
await ask(ann, "And when will it arrive?");
await printBills();
