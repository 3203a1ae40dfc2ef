// The state of the service's rules, and the bar that saves changes to them.

import { canBeKey, get, post } from "./api.js";
import { byId, count, html } from "./dom.js";
import * as pending from "./pending.js";
import { stored } from "./stored.js";

const POLL_MS = 4000;
const QUICK_POLL_MS = 300;
const CHANGEOVER_MS = 600; // within which every worker has the new rules

const editKey = stored("sessionStorage", "edit-key", "");
let status = null;
let awaited = false;
let timer;
let onNewRules;

const clock = (iso) => new Date(iso).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium" });

function say(text, isProblem = false) {
  Object.assign(byId("saved"), { textContent: text, className: isProblem ? "warning" : "quiet" });
  drawPending();
}

function drawStatus() {
  const { live_revision: live, live_rules: rules, live_since: since, refused, warning } = status;
  byId("rules-state").textContent = live ? `${count(rules, "rule")}, live since ${clock(since)}` : "";
  const problem = [
    refused && `The newest files were refused, so the earlier ones still serve. ${refused}`,
    warning && `Check the rules file: ${warning}.`,
  ];
  const text = problem.filter(Boolean).join(" ");
  if (byId("rules-problem").textContent !== text) byId("rules-problem").textContent = text;
  byId("list-rules").hidden = !status.editable;
  drawPending();
}

export async function checkRules() {
  const before = status;
  const latest = byId("unlock").hidden && !document.hidden ? await get("rules").catch(() => null) : null;
  clearTimeout(timer);
  timer = setTimeout(checkRules, awaited ? QUICK_POLL_MS : POLL_MS);
  if (!latest) return;
  status = latest;
  pending.noteRevision(status.revision);
  drawStatus();
  const isLive = status.live_revision === status.revision;
  if (awaited && (isLive || status.refused)) {
    awaited = false;
    await new Promise((resolve) => setTimeout(resolve, CHANGEOVER_MS));
    if (awaited) return;
    pending.markLive();
    const refused = !isLive && (await get("rules").catch(() => status)).refused;
    say(refused ? "Saved, but the service has not loaded the file." : "Saved, and live for everyone.", refused);
    onNewRules();
  } else if (before && before.live_since !== status.live_since) {
    setTimeout(onNewRules, CHANGEOVER_MS);
  }
}

async function drawWarnings(changes, name) {
  const lines = pending.linesOf(changes);
  byId("doubts").replaceChildren();
  const found = lines.add.length > 0 && (await post("rules/check", lines).catch(() => null));
  if (!found || byId("changes").dataset.shows !== name) return;
  const doubt = ({ line, message }) => html("p", { class: "warning" }, html("code", {}, line), ` — ${message}`);
  byId("doubts").replaceChildren(...found.warnings.map(doubt));
}

export function drawPending() {
  const changes = pending.changes();
  const row = (change) => {
    const lines = change.add ?? change.remove;
    const undo = { type: "button", "aria-label": `Undo ${lines[0]}`, onclick: () => pending.replace([change], []) };
    return html("li", {}, html(change.add ? "code" : "del", {}, lines.join("\n")), html("button", undo, "Undo"));
  };
  const name = JSON.stringify(changes);
  if (byId("changes").dataset.shows !== name) {
    byId("changes").replaceChildren(...changes.map(row));
    byId("changes").dataset.shows = name;
    if (changes.length) byId("saved").textContent = "";
    drawWarnings(changes, name);
  }
  byId("rules").textContent = pending.linesOf(changes).add.join("\n");
  byId("pending").hidden = !changes.length && !byId("saved").textContent;
  byId("unsaved").hidden = !changes.length;
  byId("dismiss").hidden = changes.length > 0;
  byId("pending-title").textContent = count(changes.length, "change");
  byId("save").hidden = !status?.editable;
  byId("cannot-save").hidden = status?.editable ?? true;
}

function askForKey(isRefused) {
  const dialog = byId("edit-dialog");
  byId("edit-refused").hidden = !isRefused;
  byId("edit-key").value = dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const onclose = () => resolve(dialog.returnValue === "use" ? byId("edit-key").value.trim() : null);
    dialog.addEventListener("close", onclose, { once: true });
  });
}

/** The answer of `call`, or null where the user gives no key. */
export async function withEditKey(call) {
  for (let key = editKey.get() || (await askForKey(false)); key !== null; key = await askForKey(true)) {
    if (!canBeKey(key)) continue;
    try {
      editKey.set(key);
      return await call({ "X-Edit-Key": key });
    } catch (error) {
      if (error.status !== 403) throw error;
      editKey.set("");
    }
  }
  return null;
}

async function save() {
  const [changes, revision] = [pending.changes(), pending.revision() ?? ""];
  byId("save").disabled = true;
  try {
    const saved = await withEditKey((key) => post("rules/save", { ...pending.linesOf(changes), revision }, key));
    if (!saved) return;
    awaited = true;
    pending.noteRevision(saved.revision);
    pending.markSaved(changes);
    byId("rule-list").replaceChildren();
    say("Saved. The service is loading the rules…");
    checkRules();
  } catch (error) {
    await checkRules();
    const isOvertaken = error.status === 409 && status.revision !== revision;
    if (isOvertaken) pending.acceptRevision();
    const advice = "someone else changed the rules meanwhile. Check your changes against theirs, and save again.";
    say(`Not saved: ${isOvertaken ? advice : error.message}`, true);
  } finally {
    byId("save").disabled = false;
  }
}

export function enableSaving(listener) {
  onNewRules = listener;
  byId("save").addEventListener("click", save);
  byId("dismiss").addEventListener("click", () => say(""));
  byId("discard").addEventListener("click", () => {
    pending.replace(pending.changes(), []);
    say("");
  });
  document.addEventListener("visibilitychange", checkRules);
}
