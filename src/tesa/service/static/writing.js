// The forms that add a term, write any rule, and take a saved rule back.

import { ask, get } from "./api.js";
import { byId, html, note } from "./dom.js";
import * as pending from "./pending.js";
import { withEditKey } from "./saving.js";
import { current } from "./state.js";

/** The service tries the lines first, so that a bad one never spoils the preview. */
function enableForm(form, field, linesOf) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const problem = form.querySelector("[role=alert]");
    const fresh = linesOf(form.elements).map((line) => ({ add: [line] }));
    try {
      await ask("expand", { q: current().q }, pending.linesOf([...pending.changes(), ...fresh]));
      problem.textContent = form.elements[field].value = "";
      pending.replace([], fresh);
    } catch (error) {
      problem.textContent = error.message.replace(/^add: /, "");
    }
  });
}

function savedRule(line) {
  const onclick = () => pending.replace([], [{ remove: [line] }]);
  return html("li", {}, html("code", {}, line), html("button", { "aria-label": `Remove ${line}`, onclick }, "Remove"));
}

async function listRules() {
  try {
    const found = await withEditKey((key) => get("rules/lines", {}, key));
    if (!found) return;
    const list = html("ul", { class: "lines" }, found.lines.toReversed().map(savedRule));
    byId("rule-list").replaceChildren(found.lines.length ? list : note("The file has no rules."));
  } catch (error) {
    byId("rule-list").replaceChildren(html("p", { class: "warning", role: "alert" }, error.message));
  }
}

export function offerOrigins({ query, concepts }) {
  const select = byId("add-term").elements.origin;
  const origins = [...new Set([...concepts.map(({ term }) => term), ...(concepts.length === 1 ? [] : [query])])];
  const chosen = select.value;
  select.replaceChildren(...origins.map((text) => html("option", { selected: text === chosen }, text)));
}

export function enableWriting() {
  enableForm(byId("add-term"), "term", ({ origin, term, relation }) => {
    const [verb, arrow = "->"] = relation.value.split(" ");
    return [`${verb}: ${pending.forRule(origin.value)} ${arrow} ${pending.forRule(term.value)}`];
  });
  enableForm(byId("add-lines"), "lines", ({ lines }) => lines.value.match(/\S.*/g) ?? []);
  byId("list-rules").addEventListener("click", listRules);
}
