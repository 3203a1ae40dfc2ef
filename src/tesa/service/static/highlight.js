// Marking matched terms in a record. The service says which terms matched, not where, so this is a guess.

import { html } from "./dom.js";

function pattern(term) {
  const words = term.match(/[\p{L}\p{N}]+/gu) ?? [];
  const inflected = (word) => (word.length > 3 ? `${word.replace(/(?<=.{4})(ies|es|s|y|e)$/, "")}\\p{L}{0,4}` : `${word}s?`);
  const body = words.map(inflected).join("[^\\p{L}\\p{N}]{1,3}") || "(?!)";
  return new RegExp(`(?<![\\p{L}\\p{N}])${body}(?![\\p{L}\\p{N}])`, "giu");
}

function spans(text, matched) {
  return matched
    .flatMap(({ term, typed }) =>
      [...text.matchAll(pattern(term))].map((hit) => ({ start: hit.index, end: hit.index + hit[0].length, typed })),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end);
}

export function highlight(text, matched) {
  const parts = [];
  let at = 0;
  for (const { start, end, typed } of spans(text, matched)) {
    if (start < at) continue;
    parts.push(text.slice(at, start), html(typed ? "b" : "mark", {}, text.slice(start, end)));
    at = end;
  }
  return [...parts, text.slice(at)];
}
