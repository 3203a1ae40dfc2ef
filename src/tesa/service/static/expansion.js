// The table of added terms, with a switch for each.

import { ask } from "./api.js";
import { count, html, note } from "./dom.js";
import * as pending from "./pending.js";
import { sourceMeaning, sourceName } from "./sources.js";
import { current, link, optionsOf } from "./state.js";

const HEADINGS = ["Use", "Term", "Weight", "Relation", "Effect", "Why"];

export function drawExpansion(expansion) {
  const { terms, mode } = expansion;
  const rows = withSwitchedOff(expansion).map(([term, change]) => row(term, change, expansion));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, HEADINGS.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, rows),
  );
  return [
    html("span", { class: "label corner tally" }, `${count(terms.length, "term")} added${mode === "live" ? ", live" : ""}`),
    rows.length ? html("div", { class: "terms", "data-scrolls": true }, table) : note("Nothing was added. The query is sent as it was typed."),
  ];
}

export function explainSources({ terms }) {
  const sources = new Set(terms.flatMap((term) => Object.keys(term.sources)));
  return [...sources].flatMap((source) => [html("dt", {}, sourceName(source)), html("dd", {}, sourceMeaning(source))]);
}

/** A term that is switched off has left the preview. Its row stays where it was, to be switched on again. */
function withSwitchedOff({ query, concepts, terms }) {
  const rows = terms.map((term) => [term, null]);
  const isHere = ({ off }) => off && (off.query === query || concepts.some(({ term }) => off.origins.includes(term)));
  for (const change of pending.changes().filter(isHere)) {
    if (!rows.some(([{ term }]) => term === change.off.term.term)) rows.push([change.off.term, change]);
  }
  return rows.sort(([a], [b]) => b.weight - a.weight || a.term.localeCompare(b.term));
}

function row(addition, change, { query, concepts, stand_in: standIn }) {
  const { term, weight, relation, from, sources, reason, finds } = addition;
  const bar = html("span", { class: "bar" });
  // Related terms weigh a tenth of what synonyms do. The root keeps both readable.
  bar.style.setProperty("--share", Math.sqrt(Math.min(weight, 1)));
  const names = Object.keys(sources).sort((a, b) => sources[b] - sources[a]).map(sourceName);
  const origins = from.length ? from : concepts.map((concept) => concept.term);
  const effect = term === standIn ? "stands in" : finds ? "finds" : "ranks only";
  const off = change?.off ?? { term: addition, query, origins };
  return html(
    "tr",
    { "data-relation": relation },
    html("td", {}, toggle(off, change)),
    html("th", { scope: "row" }, link({ term }, {}, term)),
    html("td", { class: "weight" }, bar, weight.toFixed(weight < 0.01 ? 3 : 2)),
    html("td", { class: "relation" }, relation),
    html("td", { class: "effect" }, !change && html("span", { class: finds ? "tag added" : "tag" }, effect)),
    html("td", { class: "why" }, change ? scope(change) : [html("span", { class: "sources" }, names.join(", ")), " · ", html("span", { class: "reason" }, reason)]),
  );
}

/** A term that an unsaved link added is taken back with that link. Any other is blocked. */
async function switchOff({ term, sources }, block) {
  const mentions = ({ add }) => add[0].toLowerCase().includes(term.toLowerCase());
  const links = pending.changes().filter(({ add }) => "rules" in sources && add && !/^(block|protect)|\|/i.test(add[0]));
  for (const change of links.toSorted((a, b) => mentions(b) - mentions(a))) {
    const others = pending.changes().filter((other) => other.add?.[0] !== change.add[0]);
    const answer = await ask("expand", optionsOf(current()), pending.previewed(others)).catch(() => null);
    if (answer && !answer.terms.some((left) => left.term === term && "rules" in left.sources)) return pending.replace([change], []);
  }
  pending.replace([], [block]);
}

function toggle(off, change) {
  const { term } = off.term;
  const block = change ?? pending.blocking(off, !off.origins.length);
  return html("input", {
    type: "checkbox",
    role: "switch",
    checked: !change,
    "aria-label": `Use ${term}`,
    "data-focus": `use ${term}`,
    onchange: ({ target }) => (target.checked ? pending.replace([block], []) : switchOff(off.term, block)),
  });
}

function scope(change) {
  const { term: { term }, origins } = change.off;
  const choice = (everywhere, label) =>
    html(
      "label",
      {},
      html("input", {
        type: "radio",
        name: `scope ${term}`,
        checked: change.everywhere === everywhere,
        "data-focus": `${everywhere} ${term}`,
        onchange: () => pending.replace([pending.blocking(change.off, !everywhere)], [pending.blocking(change.off, everywhere)]),
      }),
      label,
    );
  return html(
    "span",
    { class: "scope", role: "radiogroup", "aria-label": `Where ${term} is off` },
    origins.length > 0 && choice(false, `Off for ${origins.map((origin) => `“${origin}”`).join(" and ")}`),
    choice(true, "Off everywhere"),
  );
}
