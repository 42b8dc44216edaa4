// A scrolling area that follows its end, until the reader scrolls away from it.

import { h } from "../shared/dom.js";

const NEAR_END_PX = 40;

/** @param {HTMLElement} content */
export function scrollerView(content) {
  const element = h(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": "Conversation" },
    content,
  );
  let following = true;
  let lastTop = 0;

  function toEnd() {
    following = true;
    element.scrollTop = element.scrollHeight;
    lastTop = element.scrollTop;
  }

  /** The style sheet offers a jump only to an end that is out of sight. */
  function markEnds() {
    const { scrollTop, scrollHeight, clientHeight } = element;
    element.classList.toggle("below-start", scrollTop > clientHeight);
    element.classList.toggle(
      "above-end",
      !following && scrollHeight - scrollTop - clientHeight >= NEAR_END_PX,
    );
  }

  element.onscroll = () => {
    // Content can grow between a scroll and its event, so only a move upwards counts as leaving.
    if (element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX) following = true;
    else if (element.scrollTop < lastTop) following = false;
    lastTop = element.scrollTop;
    markEnds();
  };
  const observer = new ResizeObserver(() => (following ? toEnd() : markEnds()));
  observer.observe(content);
  observer.observe(element);

  return {
    element,
    toEnd,
    toStart() {
      following = false;
      element.scrollTop = 0;
    },
    /** Keeps what is in view where it is while `prepend` adds to the top. @param {() => void} prepend */
    keepPlace(prepend) {
      const fromEnd = element.scrollHeight - element.scrollTop;
      prepend();
      element.scrollTop = element.scrollHeight - fromEnd;
    },
  };
}
