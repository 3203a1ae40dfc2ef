// The forms that add a term and write any rule, and the rule that a link brings along.

import { ask } from "./api.js";
import { byId, html } from "./dom.js";
import * as pending from "./pending.js";
import { current, go } from "./state.js";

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

/** A page that is opened with `rule=LINE`, as from an audit, previews that rule. */
async function takeLinkedRule() {
  const line = new URLSearchParams(location.search).get("rule")?.trim();
  if (!line) return;
  go({}, { replace: true });
  const change = { add: [line] };
  pending.replace([], [change]);
  const error = await ask("expand", { q: current().q || line }, pending.linesOf([change])).then(() => null, (error) => error);
  if (error?.status !== 400) return;
  pending.replace([change], []);
  byId("add-lines").elements.lines.value = line;
  byId("add-lines").querySelector("[role=alert]").textContent = error.message.replace(/^add: /, "");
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
  takeLinkedRule();
}
