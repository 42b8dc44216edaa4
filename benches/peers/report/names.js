// What the report calls the servers that it compares.

/** @type {Record<string, string>} */
export const NAMES = {
  runwire: "Runwire",
  aisdk: "AI SDK",
  mastra: "Mastra",
  agno: "Agno",
  aegra: "Aegra",
  "aegra-redis": "Aegra with Redis",
  langgraph: "LangGraph dev server",
};
