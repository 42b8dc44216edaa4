// What happened beside the conversation, each folded to one quiet line.

import { h, keyedList, setText } from "../shared/dom.js";
import { count } from "../core/format.js";
import { me } from "../core/session.js";
import { checkName, concernsReader, describeVerdict, tally } from "../run/verdicts.js";
import { icon } from "../ui/icons.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Prune, Verdict } from "../types.js" */

/**
 * @param {Child} label
 * @param {Child[]} content
 */
export function asideView(label, ...content) {
  return h("details", { class: "aside" }, h("summary", {}, icon("chevron"), label), h("div", {}, ...content));
}

/** @param {Prune} prune */
export function pruneView({ summary, before, after }) {
  return asideView(
    `Earlier messages were ${summary ? "summarised" : "set aside"} to make room`,
    h(
      "p",
      { class: "text", dir: "auto" },
      summary ?? "They stay in this chat, but the agent no longer reads them.",
    ),
    !me.end_user && h("p", {}, `The context went from ${count(before)} to ${count(after)} tokens.`),
  );
}

/** All of a turn's verdicts. */
export function checksView() {
  const label = h("span");
  const list = h("ul");
  const showVerdicts = keyedList(list, (/** @type {{ key: string, verdict: Verdict }} */ { verdict }) => ({
    element: h("li", {}, h("strong", {}, checkName(verdict)), ` ${describeVerdict(verdict)}`),
  }));
  const element = h("div", { class: "checks" });
  const aside = asideView(label, list);

  return {
    element,
    /** @param {Verdict[]} verdicts */
    update(verdicts) {
      const shown = verdicts.filter(concernsReader);
      if (shown.length === 0) return;
      setText(label, `Checks: ${tally(shown)}`);
      showVerdicts(shown.map((verdict, index) => ({ key: String(index), verdict })));
      if (!aside.parentNode) element.append(aside);
    },
  };
}
