// One call of a pause that needs its user: to sign in, to visit an MCP server's page, or to fill in its form.

import { h } from "../shared/dom.js";
import { button } from "../ui/controls.js";
import { trackEdits } from "../ui/edits.js";

/** @import { Action, FormField, PendingAction } from "../types.js" */

/** The kind of input for a field's `format`. @type {Record<string, string>} */
const INPUT_TYPES = { date: "date", email: "email", uri: "url" };

/**
 * @param {PendingAction} pending
 * @param {{ alone: boolean, draft: string }} place It is `alone` if its pause has no other call.
 * @param {() => unknown} onChoice
 */
export function questionView(pending, { alone, draft }, onChoice) {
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

  const outward = { href: url, target: "_blank", rel: "noreferrer" };
  const title = isSignIn
    ? [h("span", { class: "need" }, "Sign in to "), serviceOf(url) ?? tool_name]
    : [h("code", {}, tool_name), h("span", { class: "need" }, " has a question")];
  const element = h(
    "div",
    { class: `action ${type}`, role: "group", "aria-label": tool_name },
    h("header", {}, h("h3", {}, ...title)),
    h("p", { dir: "auto" }, isSignIn ? "The agent needs your account there to go on." : message),
    // The reader must see where an MCP server sends them.
    url && !isSignIn && h("p", {}, h("a", outward, url)),
    ...fields.map((field) => field.element),
    h(
      "div",
      { class: "choices" },
      ...choices,
      url && isSignIn && h("a", { class: "button primary", ...outward }, "Sign in"),
    ),
  );
  element.onkeydown = ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) choices[1].click();
  };
  const edits = trackEdits(element, draft, expires_at);
  edits.apply();
  return { element, read, isChosen: () => approved !== undefined, dropDraft: edits.clear };
}

/** The credential's name, which is in the link of its sign-in. @param {string} [url] */
function serviceOf(url) {
  return url?.match(/\/credentials\/([^/]+)\/authorize/)?.[1];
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
  control.required = isRequired;

  function read() {
    if (!control.validity.valid) throw new Error(`${field.title ?? name}: ${control.validationMessage}`);
    return [name, value()];
  }

  return { element: h("label", { class: "field" }, label, control, hint), read };
}

/**
 * A value is `undefined` while its control is empty, which leaves it out of the answer.
 * @param {FormField} field
 * @returns {{ control: HTMLInputElement | HTMLSelectElement, value: () => unknown }}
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
  const control = h("input", {
    type: isNumber ? "number" : (INPUT_TYPES[field.format ?? ""] ?? "text"),
    step: field.type === "number" && "any",
    min: field.minimum,
    max: field.maximum,
    dir: "auto",
  });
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
