// Local functions as client tools.

import type { Action, PendingAction, ToolSpec } from "./schema.js";

export interface LocalFunction extends Omit<ToolSpec, "name"> {
  /** The server has checked the arguments against `parameters`. The result is sent as JSON. */
  run(args: Record<string, unknown>): unknown;
}

export type Functions = Record<string, LocalFunction>;

export function toolSpecs(functions: Functions): ToolSpec[] {
  return Object.entries(functions).map(([name, { description, parameters }]) => ({
    name,
    description,
    parameters,
  }));
}

export function canAnswer(functions: Functions, action: PendingAction): boolean {
  return action.type === "client_tool" && Object.hasOwn(functions, action.tool_name);
}

export async function callFunction(functions: Functions, action: PendingAction): Promise<Action> {
  const { tool_call_id, tool_name } = action;
  try {
    // Serialized here, so that a result that is not JSON fails the call and not the reader.
    const result = JSON.stringify(await functions[tool_name].run(action.arguments));
    return { tool_call_id, result: JSON.parse(result ?? "null") };
  } catch (error) {
    return { tool_call_id, error: String(error) };
  }
}
