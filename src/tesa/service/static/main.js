// Joins the controls to the state, and the state to the panels.

import { get, hasKey, setKey } from "./api.js";
import { enableCopying } from "./copy.js";
import { byId, count, html, note } from "./dom.js";
import { drawExpansion, markSwitches } from "./expansion.js";
import { drawNeighbourhood } from "./neighbourhood.js";
import { Panel } from "./panel.js";
import { drawResults } from "./results.js";
import { request, rules } from "./snippets.js";
import { current, go, linkTo, newQuery, watch } from "./state.js";
import { enableSuggestions } from "./suggest.js";

const EXAMPLES = ["teenagers", "high blood pressure", "kidney failure", "type 2 diabetes diet"];

const form = byId("ask");
const panels = Object.fromEntries(
  ["expansion", "neighbourhood", "results"].map((id) => [id, new Panel(byId(id), refresh)]),
);
let info;
let asked = null;
let locked = false;

function refresh() {
  asked = null;
  for (const panel of Object.values(panels)) panel.expire();
  info = get("info");
  info.then(describe, () => {});
  render();
}

function describe({ terms, edges, corpus }) {
  const learned = corpus?.documents ? `, learned from ${count(corpus.documents, "document")}` : "";
  byId("about").textContent = `${count(terms, "term")} and ${count(edges, "link")}${learned}`;
}

function render() {
  const state = current();
  const { q, strength } = state;
  document.title = q ? `${q} · tesa explorer` : "tesa explorer";
  form.elements.strength.value = strength;
  byId("formats").querySelector(`[value=${state.as}]`).checked = true;
  byId("unlock").hidden = !locked;
  byId("empty").hidden = locked || q !== "";
  byId("answer").hidden = locked || q === "";
  if (asked?.q !== q) byId("q").value = q;
  if (asked?.q !== q || asked.strength !== strength) {
    asked = { q, strength, expansion: q && !locked ? get("expand", { q, strength }) : null };
  }
  if (asked.expansion) renderAnswer(state, asked.expansion);
}

async function renderAnswer(state, answer) {
  const { q, strength, term } = state;
  panels.expansion.show([q, strength], async () => drawExpansion(await answer));
  panels.results.show([q, strength], () => drawResults(state, info));
  panels.neighbourhood.show([q, term], async () => {
    const centre = term || firstExpanded(await answer);
    return centre ? drawNeighbourhood(centre) : [note("The query has no concept to look up.")];
  });
  markSwitches(state.off);

  const expansion = await answer.catch(() => null);
  if (answer !== asked.expansion) return;
  byId("status").textContent = expansion ? `${count(expansion.terms.length, "term")} added to ${q}` : "";
  byId("request").textContent = expansion ? request(state, expansion) : "";
  byId("rules").textContent = expansion ? rules(state, expansion) : "";
  for (const id of ["request", "rules"]) byId(`${id}-card`).hidden = !byId(id).textContent;
}

function firstExpanded({ concepts, terms }) {
  const origins = new Set(terms.flatMap((term) => term.from));
  return (concepts.find(({ text, term }) => origins.has(term) || origins.has(text)) ?? concepts[0])?.term;
}

const typed = () => (byId("q").value.trim() === current().q ? {} : newQuery(byId("q").value));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const changes = typed();
  // The same query again shows what a new graph or rules file has changed.
  if ("q" in changes) go(changes);
  else refresh();
});
form.addEventListener("change", ({ target }) => {
  if (target.name === "strength") go({ ...typed(), strength: target.value });
});
byId("formats").addEventListener("change", ({ target }) => go({ as: target.value }, { replace: true }));

addEventListener("keyneeded", () => {
  locked = true;
  byId("refused").hidden = !hasKey();
  render();
  byId("key").focus();
});
byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  setKey(byId("key").value.trim());
  byId("key").value = "";
  locked = false;
  refresh();
});

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("#q, #key")) return;
  event.preventDefault();
  byId("q").focus();
  byId("q").select();
});

byId("examples").append(...EXAMPLES.map((q) => html("a", { class: "chip", ...linkTo(newQuery(q)) }, q)));
document.querySelectorAll("[data-copy]").forEach(enableCopying);
enableSuggestions(byId("q"), byId("suggestions"));
watch(render);
refresh();
if (!current().q) byId("q").focus();
