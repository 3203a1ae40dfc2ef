// Plain and expanded results, side by side.

import { get } from "./api.js";
import { count, html, note } from "./dom.js";
import { excerpt, highlight } from "./highlight.js";

const SIZE = 10;
const MOST_REASONS = 5;

export async function drawResults({ q, strength }, info) {
  if (!(await info).search) {
    return [note("To compare plain and expanded results, start the service with ", html("code", {}, "--catalog"), ".")];
  }
  const { plain, expanded } = await get("search", { q, strength, size: SIZE });
  const ranks = new Map(plain.hits.map((hit, n) => [hit.id, n]));
  const fresh = expanded.hits.filter((hit) => hit.new).length;
  return [
    html(
      "div",
      { class: "columns" },
      column("plain", "As typed", { ...plain, hits: plain.hits.map(typedOnly) }, () => null),
      column("expanded", "Expanded", expanded, (hit, n) => badge(hit, n, ranks.get(hit.id)), fresh),
    ),
  ];
}

const typedOnly = (hit) => ({ ...hit, matched: hit.matched.filter(({ typed }) => typed) });

function column(id, name, { total, hits }, badgeOf, fresh = 0) {
  return html(
    "section",
    { id },
    html(
      "h3",
      {},
      name,
      html("span", { class: "quiet" }, count(total, "record")),
      fresh > 0 && html("span", { class: "gain" }, `${fresh} new in the top ${hits.length}`),
    ),
    hits.length ? html("ol", {}, hits.map((hit, n) => record(hit, badgeOf(hit, n)))) : note("No record matches."),
  );
}

function badge(hit, rank, before) {
  if (hit.new) return html("span", { class: "badge new" }, "New");
  if (before <= rank) return null;
  return html("span", { class: "badge" }, before === undefined ? "Moved up" : `Was ${before + 1}`);
}

function record(hit, mark) {
  return html(
    "li",
    { class: hit.new ? "hit new" : "hit" },
    html("h4", {}, highlight(hit.title || hit.id, hit.matched), mark && [" ", mark]),
    hit.abstract && html("p", {}, highlight(excerpt(hit.abstract, hit.matched), hit.matched)),
    reasons(hit),
  );
}

function reasons({ matched, new: isNew }) {
  if (!matched.length) return null;
  const addedFirst = [...matched].sort((a, b) => a.typed - b.typed);
  const tag = ({ term, typed }) => html("span", { class: typed ? "tag" : "tag added" }, typed ? term : `+ ${term}`);
  const rest = addedFirst.slice(MOST_REASONS).map(({ term }) => term);
  return html(
    "p",
    { class: "chips why" },
    html("span", { class: "label" }, isNew ? "Found through" : "Matches"),
    addedFirst.slice(0, MOST_REASONS).map(tag),
    rest.length > 0 && html("span", { class: "label", title: rest.join(", ") }, `and ${rest.length} more`),
  );
}
