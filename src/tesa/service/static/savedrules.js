// The list of saved rules, with their comments, a filter and editing in place.

import { get, post } from "./api.js";
import { byId, count, html, note } from "./dom.js";
import { withEditKey } from "./editkey.js";
import * as pending from "./pending.js";
import { watch } from "./state.js";

const MOST_LISTED = 200;

let entries = null;
let drawn = null;

const changeOf = (rule) => pending.changes().find((change) => pending.savedRuleOf(change) === rule);
const button = (text, rule, onclick) => html("button", { type: "button", "aria-label": `${text} ${rule}`, onclick }, text);

function editor(row, entry) {
  const { rule, comment } = entry;
  const saved = comment ? `${rule}  ${comment}` : rule;
  const value = changeOf(rule)?.replace[rule] ?? saved;
  const input = html("input", { value, "aria-label": "Rule", required: true, spellcheck: "false", autocapitalize: "off" });
  const problem = html("p", { class: "warning", role: "alert" });
  const close = () => row.replaceWith(listed(entry));
  async function onsubmit(event) {
    event.preventDefault();
    const fresh = input.value.trim() === saved ? [] : [{ replace: { [rule]: input.value.trim() } }];
    try {
      await post("rules/check", pending.linesOf(fresh));
      pending.replace([changeOf(rule)].filter(Boolean), fresh);
      close();
    } catch (error) {
      problem.textContent = error.message.replace(/^\w+: /, "");
    }
  }
  row.replaceChildren(html("form", { onsubmit }, input, html("button", {}, "Apply"), button("Cancel", rule, close), problem));
  input.focus();
}

function listed(entry) {
  const { rule, comment } = entry;
  const remark = html("span", { class: "quiet" }, comment);
  if (!rule) return html("li", {}, remark);
  const change = changeOf(rule);
  const now = change?.replace ? html("code", {}, change.replace[rule]) : !change && [" ", remark];
  const row = html(
    "li",
    {},
    html("span", { class: "rule" }, html(change ? "del" : "code", {}, rule), change && "\n", now),
    !change?.remove && button("Edit", rule, () => editor(row, entry)),
    change ? button("Keep", rule, () => pending.replace([change], [])) : button("Remove", rule, () => pending.replace([], [{ remove: [rule] }])),
  );
  return row;
}

function draw() {
  const wanted = byId("rule-filter").value.trim().toLowerCase();
  const name = JSON.stringify([wanted, pending.changes().filter(pending.savedRuleOf)]);
  if (!entries || drawn === name) return;
  drawn = name;
  const found = entries.filter(({ rule, comment }) => `${rule} ${comment}`.toLowerCase().includes(wanted));
  const rest = found.length - MOST_LISTED;
  byId("rule-filter").hidden = false;
  byId("list-rules").textContent = "Reload saved rules";
  byId("rule-list").replaceChildren(
    found.length ? html("ul", { class: "lines" }, found.slice(0, MOST_LISTED).map(listed)) : note(wanted ? "No rule matches." : "The file has no rules."),
    rest > 0 ? html("p", { class: "label" }, `${count(rest, "more line")}. Use the filter to find one.`) : "",
  );
}

async function list() {
  try {
    const found = await withEditKey(() => get("rules/lines"));
    if (!found) return;
    [entries, drawn] = [found.entries, null];
    draw();
  } catch (error) {
    byId("rule-list").replaceChildren(html("p", { class: "warning", role: "alert" }, error.message));
  }
}

/** Where the list is open and no rule in it is being edited, show the file as it is now. */
export function relist() {
  if (entries && !byId("rule-list").querySelector("form")) list();
}

export function enableSavedRules() {
  byId("list-rules").addEventListener("click", list);
  byId("rule-filter").addEventListener("input", draw);
  watch(draw);
}
