// Plain and expanded results, side by side.

import { ask } from "./api.js";
import { count, html, note } from "./dom.js";
import { highlight } from "./highlight.js";
import { offerRecords, openRecord, reasons } from "./record.js";
import { go, optionsOf } from "./state.js";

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
  offerRecords([...plain.hits, ...expanded.hits]);
  const most = Math.max(plain.total, expanded.total);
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
    shown < Math.min(most, MOST_SHOWN) && html("button", { class: "more", "data-focus": "more", onclick }, "Show more results"),
    shown >= MOST_SHOWN && most > shown && note(`Only the first ${MOST_SHOWN} records can be shown. Add a word to narrow the query.`),
  ];
}

/** What the changes do to the number of records, in a sentence. */
export async function effectOf(state, changes) {
  const totalWith = async (some) => (await ask("search", { ...optionsOf(state), size: 0 }, some)).expanded.total;
  const [after, before] = await Promise.all([totalWith(changes), totalWith(undefined)]);
  return `Finds ${count(after, "record")}, ${after === before ? "as" : `against ${before.toLocaleString("en")}`} before.`;
}

async function search(state, changes) {
  const { only, shown } = state;
  const lists = { plain: { hits: [] }, expanded: { hits: [] } };
  for (let offset = 0; offset < shown; offset += AT_ONCE) {
    const size = Math.min(shown - offset, AT_ONCE);
    const page = await ask("search", { ...optionsOf(state), size, offset, only_new: only === "new", whole: true }, changes);
    const lifting = new Set(page.expansion.terms.filter(({ finds }) => !finds).map(({ term }) => term));
    for (const reason of page.expanded.hits.flatMap((hit) => hit.matched)) reason.finds = !reason.typed && !lifting.has(reason.term);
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

function record(hit, mark) {
  const title = html("button", { onclick: () => openRecord(hit) }, highlight(hit.title || hit.id, hit.matched));
  return html(
    "li",
    { class: hit.new ? "hit new" : "hit" },
    html("h4", {}, title, mark && [" ", mark]),
    hit.abstract && html("p", {}, highlight(hit.abstract, hit.matched)),
    reasons(hit, MOST_REASONS),
  );
}
