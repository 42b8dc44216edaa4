// The fields of the agent editor. The common settings have one each, and the rest are JSON, so none is lost.

import { h } from "../shared/dom.js";
import { parseObject } from "../core/api.js";
import { json, sameJson } from "../core/format.js";
import { checkField, field } from "../ui/controls.js";

/** @import { AgentDefinition } from "../types.js" */

/** @param {AgentDefinition} definition */
export function definitionFields(definition) {
  const { description, model, instructions, instructions_template, tools, subagents, memory, ...others } =
    definition;
  const boxes = {
    description: h("input", { value: description, dir: "auto" }),
    model: h("input", { value: model, placeholder: "That of the default agent", spellcheck: "false" }),
    instructions: h("textarea", { rows: 7, dir: "auto" }, instructions_template ?? instructions),
    isTemplate: h("input", { type: "checkbox", checked: instructions_template != null }),
    tools: h("input", { value: tools?.join(", "), spellcheck: "false" }),
    subagents: h("input", { value: subagents?.join(", "), spellcheck: "false" }),
    memory: h("input", { type: "checkbox", checked: memory }),
    others: h(
      "textarea",
      { rows: 2, class: "mono", spellcheck: "false", placeholder: '{"temperature": 0.2}' },
      Object.keys(others).length > 0 && json(others),
    ),
  };

  /** What the fields of the common settings say. @returns {Record<string, unknown>} */
  const readCommon = () => ({
    description: boxes.description.value.trim() || undefined,
    model: boxes.model.value.trim() || undefined,
    instructions: (!boxes.isTemplate.checked && boxes.instructions.value) || undefined,
    instructions_template: (boxes.isTemplate.checked && boxes.instructions.value) || undefined,
    tools: names(boxes.tools.value),
    subagents: names(boxes.subagents.value),
    memory: boxes.memory.checked || undefined,
  });
  const shown = readCommon();

  return {
    fields: [
      h("div", { class: "pair" }, field("Description", boxes.description), field("Model", boxes.model)),
      field("Instructions", boxes.instructions),
      checkField("The instructions are a template", boxes.isTemplate),
      h(
        "div",
        { class: "pair" },
        field("Tools", boxes.tools, "Tools and MCP servers of the server's file, with commas"),
        field("Sub-agents", boxes.subagents, "Other agents, with commas"),
      ),
      checkField("Remember notes about each user", boxes.memory),
      field(
        "Other settings",
        boxes.others,
        "Any other keys of an agent, such as knowledge or skills, as JSON",
      ),
    ],

    /** @returns {AgentDefinition} */
    read() {
      // A field cannot show every value, such as an empty list, so one that was left alone keeps its own.
      const changed = Object.entries(readCommon()).filter(([key, value]) => !sameJson(value, shown[key]));
      return {
        ...{ description, model, instructions, instructions_template, tools, subagents, memory },
        ...Object.fromEntries(changed),
        ...parseObject(boxes.others.value.trim() || "{}", "The other settings"),
      };
    },
  };
}

/** @param {string} text */
function names(text) {
  const list = text.split(",").flatMap((name) => name.trim() || []);
  return list.length > 0 ? list : undefined;
}
