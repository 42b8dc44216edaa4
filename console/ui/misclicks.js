// Refuses a click that was aimed at something else.
//
// Lists keep their rows in place, but a row can grow, a button can change its meaning, and a chat follows its end.
// So the places of the buttons are noted. If another button has taken one of those places, and the reader has done
// nothing to bring that about, the first click there does nothing.
//
// It watches the buttons in elements with `data-subject`, whose value names what they act on.

import { oncePerFrame } from "../shared/dom.js";
import { clearError, showError } from "../core/alerts.js";

const REFUSAL = "The page changed under your pointer, so nothing was done. Check it, and press again.";
/** A scroll this soon after a change of the page comes from that change, and not from the reader. */
const SETTLING_MS = 200;

/** Where buttons have been since the reader last did something. @type {Map<string, { meaning: string, box: DOMRect }>} */
const places = new Map();
/** What the reader last acted on, and so expects to change. @type {string | undefined} */
let pressed;
let changedAt = -Infinity;
let hasRefused = false;

/** @param {Element} button */
function subjectOf(button) {
  return button.closest("[data-subject]")?.getAttribute("data-subject") ?? undefined;
}

/** @param {Element} button */
function meaningOf(button) {
  return `${subjectOf(button)} ${button.ariaLabel ?? button.textContent}`;
}

function notePlaces() {
  for (const button of document.querySelectorAll("[data-subject] button")) {
    const box = button.getBoundingClientRect();
    if (subjectOf(button) === pressed || box.bottom <= 0 || box.top >= innerHeight) continue;
    const meaning = meaningOf(button);
    places.set(`${meaning} ${box.x} ${box.y}`, { meaning, box });
  }
}

const noteSoon = oncePerFrame(notePlaces);

/** Call it after a change of the page that the reader has asked for. */
export function forgetPlaces() {
  places.clear();
  noteSoon();
}

/** @param {MouseEvent} click */
function check(click) {
  const button = click.target instanceof Element && click.target.closest("[data-subject] button");
  // A press by the keyboard has no `detail`, and goes to the button that has the focus.
  const isMisclick = button && click.detail > 0 && wasAnotherAt(click, meaningOf(button));
  if (isMisclick) {
    click.stopPropagation();
    showError(REFUSAL);
  } else if (hasRefused && click.detail < 2) clearError();
  hasRefused = Boolean(isMisclick) || (hasRefused && click.detail > 1);
  pressed = button && !isMisclick ? subjectOf(button) : undefined;
  if (button) forgetPlaces();
}

/**
 * @param {MouseEvent} click
 * @param {string} meaning
 */
function wasAnotherAt({ clientX: x, clientY: y }, meaning) {
  /** @param {DOMRect} box */
  const isHit = (box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
  return [...places.values()].some((place) => place.meaning !== meaning && isHit(place.box));
}

/** @param {HTMLElement} root Holds all the buttons to watch. */
export function refuseMisclicks(root) {
  const observer = new MutationObserver(() => {
    changedAt = performance.now();
    noteSoon();
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true });

  const options = { capture: true, passive: true };
  root.addEventListener("click", check, { capture: true });
  for (const type of ["wheel", "touchmove", "input", "resize"]) addEventListener(type, forgetPlaces, options);
  const onScroll = () => (performance.now() - changedAt > SETTLING_MS ? forgetPlaces() : noteSoon());
  root.addEventListener("scroll", onScroll, options);
}
