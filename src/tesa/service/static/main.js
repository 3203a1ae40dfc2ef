// Joins the controls to the state, and the state to the panels.

import { apiKey, ask, canBeKey, get, hasKey } from "./api.js";
import { enableCopying } from "./copy.js";
import { byId, count, note } from "./dom.js";
import { drawExpansion, explainSources } from "./expansion.js";
import { enableExplaining } from "./explain.js";
import { drawNeighbourhood } from "./neighbourhood.js";
import { Panel } from "./panel.js";
import * as pending from "./pending.js";
import { drawReading } from "./reading.js";
import { drawResults, effectOf } from "./results.js";
import { enableSavedRules } from "./savedrules.js";
import { checkRules, drawPending, enableSaving } from "./saving.js";
import { request } from "./snippets.js";
import { current, go, link, newQuery, optionsOf, watch } from "./state.js";
import { enableSuggestions } from "./suggest.js";
import { enableWriting, offerOrigins } from "./writing.js";

const EXAMPLES = ["teenagers", "high blood pressure", "kidney failure", "type 2 diabetes diet"];
const CHOICES = ["strength", "match", "only", "view", "as", "page"];

const form = byId("ask");
const panels = Object.fromEntries(
  ["reading", "expansion", "neighbourhood", "results"].map((id) => [id, new Panel(byId(id), refresh)]),
);
let asked = null;
let boxed = null;
let locked = false;
let searchable = true;

function refresh() {
  asked = null;
  for (const panel of Object.values(panels)) panel.expire();
  render();
}

function describe({ terms, edges, corpus, search, catalog_name: name }) {
  const learned = corpus?.documents ? `, learned from ${count(corpus.documents, "document")}` : "";
  byId("about").textContent = `${count(terms, "term")} and ${count(edges, "link")}${learned}`;
  byId("catalogue").textContent = name ? `in ${name}` : "";
  searchable = search;
  drawChoices();
}

function drawChoices() {
  const state = current();
  byId("answer").dataset.view = state.view ||= searchable ? "results" : "terms";
  for (const name of CHOICES) document.querySelector(`[name=${name}][value=${state[name]}]`).checked = true;
  form.elements.operator.checked = state.operator === "and";
  byId("results-card").classList.toggle("no-catalogue", !searchable);
}

function render() {
  const state = current();
  const { q } = state;
  const isExplaining = state.page === "explain";
  document.title = q ? `${q} · tesa explorer` : "tesa explorer";
  byId("unlock").hidden = !locked;
  byId("empty").hidden = locked || isExplaining || q !== "";
  byId("answer").hidden = locked || isExplaining || q === "";
  byId("explain").hidden = locked || !isExplaining;
  form.hidden = isExplaining;
  if (boxed !== q) byId("q").value = boxed = q;
  drawChoices();
  drawPending();
  if (locked) return;

  const changes = pending.previewed();
  const subject = JSON.stringify([optionsOf(state), changes]);
  if (asked?.subject !== subject) {
    // The service may have been started again, with other files, since the last query.
    asked = { subject, changes, info: get("info"), expansion: q && ask("expand", optionsOf(state), changes) };
    asked.info.then(describe, () => {});
    byId("request").textContent = byId("effect").textContent = "";
    byId("copy-request").disabled = true;
    if (q && searchable && pending.changes().length) renderEffect(state, asked);
  }
  if (q) renderAnswer(state, asked);
}

async function renderAnswer(state, mine) {
  const { q, term, only, shown } = state;
  const { subject, changes, info, expansion: answer } = mine;
  panels.reading.show([q, changes], async () => drawReading(...(await Promise.all([answer, ask("reading", { q })]))));
  panels.expansion.show([q, subject], async () => drawExpansion(await answer));
  panels.results.show([q, subject, only, shown], () => drawResults(state, changes, info));
  panels.neighbourhood.show([q, term], async () => {
    const centre = term || firstExpanded(await ask("expand", { q }));
    return centre ? drawNeighbourhood(centre) : [note("The query has no concept to look up.")];
  });

  const expansion = await answer.catch(() => null);
  if (mine !== asked || !expansion) return;
  byId("status").textContent = `${count(expansion.terms.length, "term")} added to ${q}`;
  byId("request").textContent = request(current(), expansion);
  byId("copy-request").disabled = false;
  byId("sources").replaceChildren(...explainSources(expansion));
  offerOrigins(expansion);
}

async function renderEffect(state, mine) {
  const effect = await effectOf(state, mine.changes).catch(() => "");
  if (mine === asked) byId("effect").textContent = effect;
}

/** Of the expansion with no options, so that the centre depends on the query alone. */
function firstExpanded({ concepts, terms }) {
  const origins = new Set(terms.flatMap((term) => term.from));
  return (concepts.find(({ text, term }) => origins.has(term) || origins.has(text)) ?? concepts[0])?.term;
}

const typed = () => (byId("q").value.trim() === current().q ? {} : newQuery(byId("q").value));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const changes = typed();
  // The same query again shows what a new graph has changed.
  if ("q" in changes) go(changes);
  else refresh();
  if (locked) byId("key").focus();
  else checkRules();
});
addEventListener("change", ({ target: { name, value, checked, form: owner } }) => {
  if (name === "operator") go({ ...typed(), operator: checked ? "and" : "or" });
  if (CHOICES.includes(name)) go({ ...(owner === form && typed()), [name]: value }, { replace: owner !== form && name !== "page" });
});

addEventListener("keyneeded", () => {
  if (locked) return;
  const isTyping = document.activeElement.matches("input, textarea") && document.activeElement.value !== "";
  locked = true;
  byId("refused").hidden = !hasKey();
  render();
  if (!isTyping) byId("key").focus();
});
byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  const key = byId("key").value.trim();
  byId("key").value = "";
  byId("refused").hidden = canBeKey(key);
  if (!canBeKey(key)) return;
  apiKey.set(key);
  locked = false;
  refresh();
  checkRules();
});

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  byId("q").focus();
  byId("q").select();
});

byId("examples").append(...EXAMPLES.map((q) => link(newQuery(q), { class: "chip" }, q)));
document.querySelectorAll("[data-copy]").forEach(enableCopying);
enableSuggestions(byId("q"), byId("suggestions"));
enableSaving(refresh);
enableSavedRules();
enableExplaining();
enableWriting();
watch(render);
render();
checkRules();
if (!current().q) byId("q").focus();
