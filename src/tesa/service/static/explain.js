// A pasted search request: which of its clauses are widened, and why the others are not.

import { postText } from "./api.js";
import { byId, count, html, note } from "./dom.js";
import { Panel } from "./panel.js";
import { link, newQuery } from "./state.js";
import { stored } from "./stored.js";

// Not in the address, as a request may name tenants and people.
const pasted = stored("sessionStorage", "request", { body: "", fields: "" });

function clause({ path, text, expansion, reason }) {
  const tag = ({ term, finds, reason }) => html("span", { class: finds ? "tag added" : "tag", title: reason }, `+ ${term}`);
  return html(
    "div",
    { class: "clause" },
    html(
      "p",
      { class: "chips" },
      expansion ? link(newQuery(text), { class: "chip" }, text) : html("strong", {}, text),
      html("span", { class: expansion ? "badge new" : "badge" }, expansion ? "Widened" : "Left alone"),
    ),
    html("code", { class: "quiet" }, [path].flat().join(".")),
    expansion ? html("p", { class: "chips" }, expansion.terms.map(tag)) : html("p", { class: "reason" }, reason),
  );
}

async function drawReport({ body, fields }) {
  const query = new URLSearchParams({ explain: true, ...(fields && { fields }) });
  const isLines = /\}[ \t\r]*\n\{/.test(body); // those of an _msearch
  const report = await postText("rewrite", `?${query}`, body, isLines ? "application/x-ndjson" : "application/json");
  const widened = report.clauses.filter(({ expansion }) => expansion).length;
  if (!report.clauses.length) return [note("The request has no text clause, so it stays as it is.")];
  return [
    html("span", { class: "label corner" }, `${widened} of ${count(report.clauses.length, "clause")} widened`),
    report.notice && html("p", { class: "notice" }, report.notice),
    ...report.clauses.map(clause),
    html("details", {}, html("summary", {}, "The rewritten request"), html("pre", { tabindex: 0 }, JSON.stringify(report.body, null, 2))),
  ];
}

export function enableExplaining() {
  const form = byId("explain-form");
  const { body, fields } = form.elements;
  const panel = new Panel(byId("clauses"), () => form.requestSubmit());
  ({ body: body.value, fields: fields.value } = pasted.get());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    pasted.set({ body: body.value, fields: fields.value.trim() });
    panel.expire();
    panel.show([], () => drawReport(pasted.get()));
  });
}
