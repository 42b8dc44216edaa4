// Finds entries of the reference by the words of their names, paths and texts.

/** @import { Entry } from "./main.js" */

const FILLERS = new Set("a an the to of for in on my i do how can is".split(" "));
const IN_NAME = 10;
const IN_ROUTE = 5;
/** Each mention in the text counts 1, up to less than a word of the route. */
const MOST_FOR_TEXT = 4;

/**
 * Returns a function that gives the entries with all of a query's words: operations first, and the best of them first.
 * @param {Entry[]} entries
 * @returns {(query: string) => Entry[]}
 */
export function searcher(entries) {
  const index = entries.map((entry) => ({
    entry,
    name: wordsOf(entry.name),
    route: wordsOf(entry.route?.path ?? ""),
    text: wordsOf(`${entry.article.id} ${textOf(entry.article)}`),
  }));
  return (query) => {
    const words = wordsOf(query);
    const telling = words.filter((word) => !FILLERS.has(word));
    const stems = (telling.length > 0 ? telling : words).map(stemOf);
    const hits = index.flatMap(({ entry, name, route, text }) => {
      const scores = stems.map(
        (stem) =>
          IN_NAME * Math.min(mentions(name, stem), 1) +
          IN_ROUTE * Math.min(mentions(route, stem), 1) +
          Math.min(mentions(text, stem), MOST_FOR_TEXT),
      );
      if (scores.length === 0 || scores.includes(0)) return [];
      return { entry, isExact: isNamedBy(entry, query), score: scores.reduce((sum, score) => sum + score) };
    });
    hits.sort(
      (a, b) =>
        Number(b.isExact) - Number(a.isExact) ||
        Number(!a.entry.route) - Number(!b.entry.route) ||
        b.score - a.score ||
        a.entry.name.length - b.entry.name.length,
    );
    return hits.map(({ entry }) => entry);
  };
}

/**
 * @param {Entry} entry
 * @param {string} query
 */
function isNamedBy({ name, route, article }, query) {
  const names = [name, article.id, ...(route ? [route.path, `${route.method} ${route.path}`] : [])];
  return names.some((it) => it.toLowerCase() === query.trim().toLowerCase());
}

/** Splits `snake_case` and `CamelCase` too. @param {string} text */
function wordsOf(text) {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return [...(spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])];
}

/** What "approve", "approved" and "approvals" all begin with. @param {string} word */
function stemOf(word) {
  return word.replace(/(?<=.{4})(ing|als?|ies|e[ds]?|y)$|(?<=.{3})s$/, "");
}

/**
 * @param {string[]} words
 * @param {string} stem
 */
function mentions(words, stem) {
  return words.filter((word) => word.startsWith(stem)).length;
}

/**
 * Unlike `textContent`, it keeps the words of neighbouring elements apart.
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  return node instanceof Text ? node.data : [...node.childNodes].map(textOf).join(" ");
}
