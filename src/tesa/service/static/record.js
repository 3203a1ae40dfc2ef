// One record, open above the results. It is part of the address, so that Back closes it.

import { byId, html } from "./dom.js";
import { highlight } from "./highlight.js";
import { current, go, watch } from "./state.js";

let hits = new Map();
let isPushed = false;

/** Why a hit is there: the terms that found it, and those that only ranked it. */
export function reasons({ matched, new: isNew }, most) {
  const tag = ({ term, typed }) => html("span", { class: typed ? "tag" : "tag added" }, typed ? term : `+ ${term}`);
  const group = (label, terms) =>
    terms.length > 0 && [
      html("span", { class: "label" }, label),
      terms.slice(0, most).map(tag),
      terms.length > most && html("span", { class: "label" }, `and ${terms.length - most} more`),
    ];
  const addedFirst = matched.toSorted((a, b) => a.typed - b.typed);
  const groups = isNew
    ? [group("Found through", addedFirst.filter(({ finds }) => finds)), group("Also has", addedFirst.filter(({ finds }) => !finds))]
    : group("Matches", addedFirst);
  return matched.length > 0 && html("p", { class: "chips why" }, groups);
}

function body(hit) {
  const { id, text, keywords, url, matched } = hit;
  const page = /^https?:\/\//.test(url) && html("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open its page");
  const tags = keywords.map((keyword) => html("span", { class: "tag" }, highlight(keyword, matched)));
  return html(
    "div",
    {},
    html("p", { class: "chips" }, html("span", { class: "label" }, "Id"), html("code", {}, id), page),
    text.split(/\s*\n\s*/).map((paragraph) => html("p", { class: "text" }, highlight(paragraph, matched))),
    tags.length > 0 && html("p", { class: "chips keywords" }, html("span", { class: "label" }, "Keywords"), tags),
    reasons(hit, Infinity),
  );
}

function show(hit = hits.get(current().record)) {
  const dialog = byId("record");
  if (!hit) return dialog.close();
  if (dialog.open) return;
  byId("record-title").replaceChildren(...highlight(hit.title || hit.id, hit.matched));
  byId("record-body").replaceChildren(body(hit));
  dialog.showModal();
}

export function openRecord(hit) {
  show(hit);
  isPushed = true;
  go({ record: hit.id });
}

/** The hits on the page, of which the address may name one. */
export function offerRecords(all) {
  hits = new Map(all.map((hit) => [hit.id, hit]));
  show();
}

watch(() => show());
byId("record").addEventListener("close", () => {
  if (!current().record) return;
  if (isPushed) history.back();
  else go({ record: "" }, { replace: true });
});
