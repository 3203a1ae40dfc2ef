// How the query was read, with a word on each part that is not simply expanded.

import { html } from "./dom.js";
import { link, newQuery } from "./state.js";

const REMARKS = {
  unknown: "not in the graph",
  corrected: "spelling mended",
  literal: "kept as typed, not expanded",
  excluded: "excluded",
};

const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const remarked = (kind, text) => html("span", { class: `chip ${kind}` }, html("span", {}, text), html("small", {}, REMARKS[kind]));

export function drawReading(expansion, { parts, unknown }) {
  const { query, corrected, concepts, terms, notice, truncated } = expansion;
  const characters = [...query]; // the offsets count code points
  const mended = words(corrected ?? query);

  function between(from, to) {
    const text = characters.slice(from, to).join("").trim();
    return text && html("span", { class: "quiet" }, text);
  }

  function chip({ text, term }) {
    const isMended = words(text).some((word) => !mended.includes(word));
    const isLinked = terms.some(({ from, sources }) => from.includes(term) && "rules" in sources);
    if (unknown.includes(text) && !isLinked && !isMended) return remarked("unknown", text);
    const renamed = term.toLowerCase() !== text.toLowerCase();
    const remark = isMended && html("small", {}, REMARKS.corrected);
    return link({ term }, { class: "chip concept" }, text, renamed && ` → ${term}`, remark);
  }

  function part({ kind, text, start, end }) {
    if (kind !== "text") return remarked(kind, text);
    const within = concepts.filter((concept) => concept.start >= start && concept.start < end);
    const chips = within.map((concept, n) => [between(within[n - 1]?.end ?? start, concept.start), chip(concept)]);
    return [chips, between(within.at(-1)?.end ?? start, end)];
  }

  return [
    html(
      "p",
      { class: "chips" },
      html("span", { class: "label" }, "Read as"),
      parts.map(part),
      corrected && html("span", { class: "meant" }, "Did you mean ", link(newQuery(corrected), {}, corrected), "?"),
    ),
    notice && html("p", { class: "warning" }, notice),
    truncated && html("p", { class: "warning" }, "Some terms were left out to keep the query short enough for the engine."),
  ];
}
