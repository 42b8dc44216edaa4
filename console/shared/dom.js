// Builds the page from nodes. A string only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An element. A function among the attributes listens for the event that its `on…` key names.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out the empty ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Text that only grew is appended, so that a reader's selection survives streaming.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const node = element.firstChild;
  if (!(node instanceof Text) || !text.startsWith(node.data)) element.textContent = text;
  else if (text.length > node.length) node.appendData(text.slice(node.length));
}

/**
 * Shows a modal dialog, which is removed once it closes or the user goes to another page.
 * @param {HTMLDialogElement} dialog
 */
export function showDialog(dialog) {
  const close = () => dialog.close();
  dialog.onclose = () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  };
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @template T
 * @typedef {{ element: HTMLElement, update?: (item: T) => void }} View
 */

/**
 * Keeps one view per item in `parent`. A view lives as long as its key, and with it its focus and folds.
 * @template {{ key: string }} T
 * @param {HTMLElement} parent
 * @param {(item: T) => View<T>} create
 * @returns {(items: T[]) => void}
 */
export function keyedList(parent, create) {
  /** @type {Map<string, View<T>>} */
  const views = new Map();
  return (items) => {
    const keys = new Set(items.map((item) => item.key));
    for (const [key, view] of views) {
      if (keys.has(key)) continue;
      view.element.remove();
      views.delete(key);
    }
    let next = parent.firstChild;
    for (const item of items) {
      const view = views.get(item.key) ?? create(item);
      views.set(item.key, view);
      view.update?.(item);
      if (view.element === next) next = next.nextSibling;
      else parent.insertBefore(view.element, next);
    }
  };
}

/**
 * Returns a function that asks for `draw`, which runs at most once a frame.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      draw();
    });
  };
}

/** The logo and name, as a link. @param {string} href */
export function brand(href) {
  const logo = h("img", { src: "assets/shared/logo.svg", alt: "", width: 24, height: 24 });
  return h("a", { class: "brand", href }, logo, "Runwire");
}
