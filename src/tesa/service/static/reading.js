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
  const { query, corrected, concepts, terms, notice, truncated, stand_in: standIn } = expansion;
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

  function operators(from, to) {
    const found = characters.slice(from, to).join("").match(/\b(?:AND|OR)\b|[()]|(?<![^\s(])\+/g) ?? [];
    return found.map((text) => html("span", { class: "operator" }, text));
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
      parts.map((each, n) => [operators(parts[n - 1]?.end ?? 0, each.start), part(each)]),
      operators(parts.at(-1)?.end ?? 0, characters.length),
      corrected && html("span", { class: "meant" }, "Did you mean ", link(newQuery(corrected), {}, corrected), "?"),
    ),
    standIn && html("p", { class: "notice stand-in" }, "Showing results for ", link(newQuery(standIn), {}, standIn), ", as the query itself finds next to nothing."),
    notice && html("p", { class: "notice" }, notice),
    truncated && html("p", { class: "notice" }, "Some terms were left out to keep the query short enough for the engine."),
  ];
}
