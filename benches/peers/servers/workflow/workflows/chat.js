// A `WorkflowAgent`. Each call of the model or of a tool is a durable step.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { WorkflowAgent } from "@ai-sdk/workflow";
import { WORKFLOW_DESERIALIZE, WORKFLOW_SERIALIZE } from "@workflow/serde";
import { convertToModelMessages, isStepCount, jsonSchema, tool } from "ai";
import { getWritable } from "workflow";

/** The provider's own model loses its URL on the way into a step, so this one is made anew there. */
class Model {
  specificationVersion = "v4";
  provider = "mock";
  modelId = "mock";

  static [WORKFLOW_SERIALIZE]() {
    return {};
  }

  static [WORKFLOW_DESERIALIZE]() {
    return createOpenAICompatible({ name: "mock", baseURL: process.env.MODEL_URL ?? "" })("mock");
  }
}

/** @param {unknown} input */
async function execute(input) {
  "use step";
  const response = await fetch(process.env.TOOL_URL ?? "", { method: "POST", body: JSON.stringify(input) });
  return response.text();
}

/** @param {import("ai").UIMessage[]} messages */
export async function chat(messages) {
  "use workflow";
  /** @type {{ name: string, description: string, parameters: object }[]} */
  const definitions = JSON.parse(process.env.TOOLS ?? "[]");
  const agent = new WorkflowAgent({
    model: new Model(),
    tools: Object.fromEntries(
      definitions.map(({ name, description, parameters }) => [
        name,
        tool({ description, inputSchema: jsonSchema(parameters), execute }),
      ]),
    ),
    telemetry: { isEnabled: false },
  });
  await agent.stream({
    messages: await convertToModelMessages(messages),
    stopWhen: isStepCount(10),
    writable: getWritable(),
  });
}
