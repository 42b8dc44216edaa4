// The history, tools and tool result of the agent and crash loads. They are the same in every process.

export const TOOL_CALLS = 4;
export const ANSWER_TOKENS = 200;
export const TOKENS_BEFORE_CRASH = 100;

let seed = 1;
/** @param {number} limit */
function randomBelow(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

// Text from a large vocabulary, in which a few words are common, does not compress to nothing.
const LETTERS = "eeetttaaooiinnsshhrrdlcumwfgypb";
const WORDS = Array.from({ length: 5000 }, () =>
  Array.from({ length: 2 + randomBelow(7) }, () => LETTERS[randomBelow(LETTERS.length)]).join(""),
);
const SEPARATORS = [...Array(36).fill(" "), ", ", ", ", ". ", ".\n"];

/** @param {number} bytes */
function prose(bytes) {
  let text = "";
  while (text.length < bytes) {
    text += WORDS[randomBelow(1 + randomBelow(1 + randomBelow(WORDS.length)))];
    text += SEPARATORS[randomBelow(SEPARATORS.length)];
  }
  return `${text.slice(0, bytes - 1)}.`;
}

/**
 * 100 questions and answers, of 400,000 bytes in all.
 * @type {import("../types.js").Message[]}
 */
export const HISTORY = Array.from({ length: 200 }, (_, index) =>
  index % 2 === 0 ? { role: "user", content: prose(400) } : { role: "assistant", content: prose(3600) },
);

/** @param {string} resource */
const parameters = (resource) => ({
  type: "object",
  properties: {
    query: {
      type: "string",
      description: `Words to look for in each ${resource}'s title, body and comments.`,
    },
    status: { type: "string", enum: ["open", "pending", "closed"], description: "Only those in this state." },
    labels: {
      type: "array",
      items: { type: "string" },
      maxItems: 20,
      description: "All of these must be set.",
    },
    changed: {
      type: "object",
      description: `When the ${resource} was last changed.`,
      properties: {
        after: { type: "string", description: "An ISO 8601 date, inclusive." },
        before: { type: "string", description: "An ISO 8601 date, exclusive." },
      },
      additionalProperties: false,
    },
    include_archived: { type: "boolean", description: "Archived ones are left out unless this is true." },
    limit: {
      type: "integer",
      minimum: 1,
      maximum: 100,
      description: "The most to act on. The default is 20.",
    },
  },
  required: ["query"],
  additionalProperties: false,
});

const RESOURCES = ["ticket", "order", "invoice", "customer", "product", "shipment", "refund", "document"];

export const TOOLS = ["search", "count", "export", "archive", "summarize"].flatMap((verb) =>
  RESOURCES.map((resource) => ({
    name: `${verb}_${resource}s`,
    description:
      `Use this to ${verb} the ${resource}s that match a query and filters. It sees only those of the current ` +
      "workspace, takes the most recently changed first, and returns each one's id and a summary.",
    parameters: parameters(resource),
  })),
);

/** About 2 KB. */
export const TOOL_RESULT = JSON.stringify({
  items: Array.from({ length: 10 }, (_, id) => ({ id, status: "open", summary: prose(160) })),
});
