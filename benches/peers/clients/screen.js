// What a client shows of one run's answer.

import { now } from "../lib/numbers.js";

/** @typedef {{ position: number, writtenAt: number }} Token */

/**
 * @param {string} text
 * @returns {Token[]}
 */
const tokensIn = (text) =>
  [...text.matchAll(/#(\d+)@(\d+)@/g)].map(([, position, stamp]) => ({
    position: Number(position),
    writtenAt: Number(stamp) / 1000,
  }));

export class Screen {
  /** @type {Token[]} */
  tokens = [];
  /** How many tokens were shown and then taken away. */
  withdrawn = 0;
  /** @type {"completed" | "failed" | undefined} */
  ending;
  /** @type {{ writtenAt: number, readAt: number }[]} */
  #arrivals = [];

  /** @param {string} text */
  append(text) {
    for (const token of tokensIn(text)) {
      this.tokens.push(token);
      this.#arrivals.push({ writtenAt: token.writtenAt, readAt: now() });
    }
  }

  /**
   * Shows this text in place of all that was shown.
   * @param {string} text
   */
  replace(text) {
    const kept = new Set(tokensIn(text).map(({ writtenAt }) => writtenAt));
    this.withdrawn += this.tokens.filter(({ writtenAt }) => !kept.has(writtenAt)).length;
    this.tokens = [];
    this.append(text);
  }

  /**
   * When the client first showed a token that the model wrote after this time.
   * @param {number} time
   */
  wentOnAfter(time) {
    return this.#arrivals.find(({ writtenAt }) => writtenAt > time)?.readAt;
  }
}
