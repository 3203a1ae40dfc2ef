// Plain and expanded results, side by side.

import { ask } from "./api.js";
import { byId, count, html, note } from "./dom.js";
import { excerpt, highlight } from "./highlight.js";
import { go } from "./state.js";

const AT_ONCE = 50;
const STEP = 20;
const MOST_SHOWN = 500;
const MOST_REASONS = 5;

export async function drawResults(state, changes, info) {
  if (!(await info).search) {
    return [note("To compare plain and expanded results, start the service with ", html("code", {}, "--catalog"), ".")];
  }
  const [shown, onlyNew] = [Number(state.shown), state.only === "new"];
  const { plain, expanded } = await search(state, changes);
  const ranks = new Map(plain.hits.map((hit, n) => [hit.id, n]));
  const gain = !onlyNew && expanded.total > plain.total && `${(expanded.total - plain.total).toLocaleString("en")} more`;
  const onclick = () => go({ shown: `${Math.min(shown + STEP, MOST_SHOWN)}` }, { replace: true });
  return [
    html(
      "div",
      { class: "columns" },
      column("plain", "As typed", { ...plain, hits: plain.hits.map(typedOnly) }, () => null),
      column("expanded", onlyNew ? "Only by expansion" : "Expanded", expanded, (hit, n) => badge(hit, n, ranks.get(hit.id)), gain),
    ),
    shown < Math.min(Math.max(plain.total, expanded.total), MOST_SHOWN) &&
      html("button", { class: "more", "data-focus": "more", onclick }, "Show more results"),
  ];
}

/** What the changes do to the number of records, in a sentence. */
export async function effectOf({ q, strength, match }, changes) {
  const totalWith = async (some) => (await ask("search", { q, strength, match, size: 0 }, some)).expanded.total;
  const [after, before] = await Promise.all([totalWith(changes), totalWith(undefined)]);
  return `Finds ${count(after, "record")}, ${after === before ? "as" : `against ${before.toLocaleString("en")}`} before.`;
}

async function search({ q, strength, match, only, shown }, changes) {
  const lists = { plain: { hits: [] }, expanded: { hits: [] } };
  for (let offset = 0; offset < shown; offset += AT_ONCE) {
    const size = Math.min(shown - offset, AT_ONCE);
    const page = await ask("search", { q, strength, match, size, offset, only_new: only === "new", whole: true }, changes);
    for (const side of Object.keys(lists)) lists[side] = { ...page[side], hits: [...lists[side].hits, ...page[side].hits] };
  }
  return lists;
}

const typedOnly = (hit) => ({ ...hit, matched: hit.matched.filter(({ typed }) => typed) });

function column(id, name, { total, hits }, badgeOf, gain) {
  return html(
    "section",
    { id },
    html(
      "h3",
      {},
      name,
      html("span", { class: "quiet" }, count(total, "record")),
      gain && html("span", { class: "gain" }, gain),
    ),
    hits.length ? html("ol", {}, hits.map((hit, n) => record(hit, badgeOf(hit, n)))) : note("No record matches."),
  );
}

function badge(hit, rank, before) {
  if (hit.new) return html("span", { class: "badge new" }, "New");
  if (before <= rank) return null;
  return html("span", { class: "badge" }, before === undefined ? "Moved up" : `Was ${before + 1}`);
}

function open(hit) {
  const { id, title, text, url, matched } = hit;
  const page = /^https?:\/\//.test(url) && html("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open its link");
  byId("record-title").replaceChildren(...highlight(title || id, matched));
  byId("record-body").replaceChildren(
    html("p", { class: "chips" }, html("span", { class: "label" }, "Id"), html("code", {}, id), page),
    html("p", { class: "text" }, highlight(text, matched)),
    reasons(hit, Infinity) ?? "",
  );
  byId("record").showModal();
}

function record(hit, mark) {
  const title = html("button", { onclick: () => open(hit) }, highlight(hit.title || hit.id, hit.matched));
  return html(
    "li",
    { class: hit.new ? "hit new" : "hit" },
    html("h4", {}, title, mark && [" ", mark]),
    hit.abstract && html("p", {}, highlight(excerpt(hit.abstract, hit.matched), hit.matched)),
    reasons(hit, MOST_REASONS),
  );
}

function reasons({ matched, new: isNew }, most) {
  if (!matched.length) return null;
  const addedFirst = [...matched].sort((a, b) => a.typed - b.typed);
  const tag = ({ term, typed }) => html("span", { class: typed ? "tag" : "tag added" }, typed ? term : `+ ${term}`);
  const rest = addedFirst.slice(most);
  return html(
    "p",
    { class: "chips why" },
    html("span", { class: "label" }, isNew ? "Found through" : "Matches"),
    addedFirst.slice(0, most).map(tag),
    rest.length > 0 && html("span", { class: "label" }, `and ${rest.length} more`),
  );
}
