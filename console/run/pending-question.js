// One call of a pause that needs its user: to sign in, to visit an MCP server's page, or to fill in its form.

import { h } from "../shared/dom.js";
import { button } from "../ui/controls.js";

/** @import { Action, FormField, PendingAction } from "../types.js" */

/**
 * @param {PendingAction} pending
 * @param {boolean} alone Its pause has no other call.
 * @param {() => unknown} onChoice
 */
export function questionView(pending, alone, onChoice) {
  const { tool_call_id, tool_name, type, message, url, schema, expires_at } = pending;
  const isSignIn = type === "authorization";
  const fields = Object.entries(schema?.properties ?? {}).map(([name, field]) =>
    fieldView(name, field, schema?.required?.includes(name) ?? false),
  );
  /** @type {boolean | undefined} */
  let approved;
  // A run goes on by itself after a sign-in.
  const labels = isSignIn ? ["Decline"] : ["Decline", url ? "Done" : "Send"];
  const choices = labels.map((text, index) =>
    button(text, () => choose(index), index === 1 ? "primary" : ""),
  );

  /** @param {number} chosen */
  function choose(chosen) {
    approved = chosen === 1;
    if (!alone) choices[chosen].ariaPressed = "true";
    return onChoice();
  }

  /** @returns {Action} */
  function read() {
    const content = approved && schema ? Object.fromEntries(fields.map((field) => field.read())) : undefined;
    return { tool_call_id, approved, content, expires_at };
  }

  // The reader must see where an MCP server sends them.
  const link = url && h("a", { href: url, target: "_blank", rel: "noreferrer" }, isSignIn ? "Sign in" : url);
  const need = h("span", { class: "need" }, isSignIn ? " needs your account" : " has a question");
  const element = h(
    "div",
    { class: `action ${type}`, role: "group", "aria-label": tool_name },
    h("header", {}, h("h3", {}, h("code", {}, tool_name), need)),
    h("p", { dir: "auto" }, message),
    link && h("p", {}, link),
    ...fields.map((field) => field.element),
    h("div", { class: "choices" }, ...choices),
  );
  return { element, read, isChosen: () => approved !== undefined, dropDraft() {} };
}

/**
 * @param {string} name
 * @param {FormField} field
 * @param {boolean} isRequired
 */
function fieldView(name, field, isRequired) {
  const { control, value } = controlOf(field);
  const label = `${field.title ?? name}${isRequired ? "" : " (optional)"}`;
  const hint = field.description && h("span", { class: "muted" }, field.description);
  return { element: h("label", { class: "field" }, label, control, hint), read: () => [name, value()] };
}

/**
 * A value is `undefined` while its control is empty, which leaves it out of the answer.
 * @param {FormField} field
 * @returns {{ control: HTMLElement, value: () => unknown }}
 */
function controlOf(field) {
  const choices = choicesOf(field.items ?? field);
  if (choices) {
    const multiple = field.type === "array";
    const chosen = [field.default].flat();
    const options = choices.map(([value, text]) => h("option", { selected: chosen.includes(value) }, text));
    const control = h(
      "select",
      { multiple, size: multiple && Math.min(choices.length, 6) },
      !multiple && h("option"),
      ...options,
    );
    const values = () => choices.filter((_, index) => options[index].selected).map(([value]) => value);
    return { control, value: () => (multiple && values().length > 0 ? values() : values()[0]) };
  }
  const isNumber = field.type === "number" || field.type === "integer";
  const control = h("input", { type: isNumber ? "number" : "text", step: isNumber && "any", dir: "auto" });
  control.value = String(field.default ?? "");
  return {
    control,
    value: () => (control.value === "" ? undefined : isNumber ? control.valueAsNumber : control.value),
  };
}

/** @param {FormField} field @returns {[unknown, string][] | undefined} */
function choicesOf(field) {
  if (field.type === "boolean")
    return [
      [true, "Yes"],
      [false, "No"],
    ];
  if (field.enum) return field.enum.map((value, index) => [value, field.enumNames?.[index] ?? String(value)]);
  const titled = (field.oneOf ?? field.anyOf)?.filter((choice) => "const" in choice);
  return titled?.length
    ? titled.map((choice) => [choice.const, choice.title ?? String(choice.const)])
    : undefined;
}
