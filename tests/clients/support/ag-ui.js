// AG-UI's `HttpAgent`, with a record of the events that it has accepted.

import { randomUUID } from "node:crypto";

import { HttpAgent } from "@ag-ui/client";

import { watcher } from "./adapters.js";

export function openAgent(stage, options = {}) {
  const agent = new HttpAgent({ url: `${stage.proxy.url}/v1/agents/default/ag-ui`, ...options });
  const { changed, until } = watcher();
  const events = [];
  agent.subscribe({ onEvent: ({ event }) => void events.push(event), onMessagesChanged: changed });

  const describe = ({ role, content, toolCalls = [] }) => {
    const calls = toolCalls.map((call) => `${call.function.name}(${call.function.arguments})`);
    return `${role}: ${[content, ...calls].filter(Boolean).join(" ")}`;
  };
  const view = () => agent.messages.map(describe);
  const add = (message) => agent.addMessage({ id: randomUUID(), ...message });
  return Object.assign(agent, {
    view,
    add,
    say(content, parameters) {
      add({ role: "user", content });
      return agent.runAgent(parameters);
    },
    shows: (text) => until(() => view().some((line) => line.includes(text))),
    lastEvent: () => events.at(-1),
    /** The outcome of the last event, which must be `RUN_FINISHED`. */
    outcome: () => (events.at(-1).type === "RUN_FINISHED" ? events.at(-1).outcome : events.at(-1)),
  });
}
