// How the query was read, and the table of added terms.

import { count, html, note } from "./dom.js";
import { current, go, linkTo } from "./state.js";

const SOURCES = {
  tesa_association: "tESA association",
  tesa_similarity: "tESA similarity",
  cooccurrence: "co-occurrence",
  wordnet: "WordNet",
  mesh: "MeSH",
};

const sourceName = (source) => (Object.hasOwn(SOURCES, source) ? SOURCES[source] : source);

export function drawExpansion(expansion) {
  return [
    reading(expansion),
    expansion.notice && html("p", { class: "warning" }, expansion.notice),
    expansion.truncated && html("p", { class: "warning" }, "Some terms were left out to keep the query short enough for the engine."),
    expansion.terms.length ? table(expansion) : note("Nothing was added. The query is sent as it was typed."),
  ];
}

export function markSwitches(off) {
  for (const input of document.querySelectorAll("#expansion [role=switch]")) {
    input.checked = !off.includes(input.value);
  }
}

function reading({ query, concepts, terms, mode }) {
  const characters = [...query]; // the offsets count code points
  const between = (from, to) => {
    const text = characters.slice(from, to).join("").trim();
    return text && html("span", { class: "quiet" }, text);
  };
  const parts = [];
  let at = 0;
  for (const { text, start, end, term } of concepts) {
    const renamed = term.toLowerCase() !== text.toLowerCase();
    const chip = html("a", { class: "chip concept", ...linkTo({ term }) }, text, renamed && ` → ${term}`);
    parts.push(between(at, start), chip);
    at = end;
  }
  const added = `${count(terms.length, "term")} added${mode === "live" ? ", live" : ""}`;
  return html(
    "p",
    { class: "chips reading" },
    html("span", { class: "label" }, "Read as"),
    parts,
    between(at),
    html("span", { class: "label tally" }, added),
  );
}

function table({ terms, concepts }) {
  const headings = ["Use", "Term", "Weight", "Relation", "Sources"];
  return html(
    "div",
    { class: "terms" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, headings.map((name) => html("th", { scope: "col" }, name)))),
      html("tbody", {}, terms.map((term) => row(term, concepts.length > 1))),
    ),
  );
}

function row({ term, weight, relation, from, sources, reason }, withOrigin) {
  const bar = html("span", { class: "bar" });
  // Related terms weigh a tenth of what synonyms do. The root keeps both readable.
  bar.style.setProperty("--share", Math.sqrt(Math.min(weight, 1)));
  const scores = Object.entries(sources).sort((a, b) => b[1] - a[1]);
  return html(
    "tr",
    { "data-relation": relation },
    html("td", {}, toggle(term)),
    html(
      "th",
      { scope: "row" },
      html("a", linkTo({ term }), term),
      withOrigin && from.length > 0 && html("small", {}, `from ${from.join(", ")}`),
    ),
    html("td", { class: "weight" }, bar, weight.toFixed(weight < 0.01 ? 3 : 2)),
    html("td", { class: "relation" }, relation),
    html(
      "td",
      { class: "sources" },
      scores.map(([source, score], n) => [
        n > 0 && ", ",
        html("span", { title: `${source}: ${score}` }, sourceName(source)),
      ]),
      html("small", {}, reason),
    ),
  );
}

function toggle(term) {
  return html("input", {
    type: "checkbox",
    role: "switch",
    value: term,
    checked: !current().off.includes(term),
    "aria-label": `Use ${term}`,
    onchange(event) {
      const others = current().off.filter((other) => other !== term);
      go({ off: event.target.checked ? others : [...others, term] }, { replace: true });
    },
  });
}
