// The state of the service's rules, and the bar that saves changes to them.

import { get, post } from "./api.js";
import { byId, count, html } from "./dom.js";
import { withEditKey } from "./editkey.js";
import * as pending from "./pending.js";
import { relist } from "./savedrules.js";

const POLL_MS = 4000;
const QUICK_POLL_MS = 300;
const CHANGEOVER_MS = 1100; // within which every worker has the new rules

let status = null;
let awaited = false;
let timer;
let onNewRules;

const clock = (iso) => new Date(iso).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium" });

/** `tone` is the message's class: "quiet", "notice", or "warning" for a fault. */
function say(text, tone = "quiet", ...details) {
  byId("saved").className = tone;
  byId("saved").replaceChildren(text, ...details);
  drawPending();
}

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function drawStatus() {
  const { live_revision: live, live_rules: rules, live_since: since, refused, warning } = status;
  byId("rules-state").textContent = live ? `${count(rules, "rule")}, live since ${clock(since)}` : "";
  setText("rules-problem", refused ? `The newest files were refused, so the earlier ones still serve. ${refused}` : "");
  setText("rules-notice", warning ? `At the last change, ${warning}.` : "");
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
    if (refused) say("Saved, but the service has not loaded the file.", "warning");
    else say("Saved, and live for everyone.");
    onNewRules();
  } else if (before && before.live_since + before.live_revision !== status.live_since + status.live_revision) {
    onNewRules();
    relist();
  }
}

async function drawWarnings(changes, name) {
  const lines = pending.linesOf(changes);
  byId("doubts").replaceChildren();
  const found = changes.some((change) => !change.remove) && (await post("rules/check", lines).catch(() => null));
  if (!found || byId("changes").dataset.shows !== name) return;
  const doubt = ({ line, message }) => html("p", { class: "notice" }, html("code", {}, line), ` — ${message}`);
  byId("doubts").replaceChildren(...found.warnings.map(doubt));
}

const difference = (removed, added) =>
  html("span", { class: "difference" }, removed.map((line) => html("del", {}, line)), added.map((line) => html("code", {}, line)));

export function drawPending() {
  const changes = pending.changes();
  const row = (change) => {
    const [old, fresh] = [pending.savedRuleOf(change), change.add ?? Object.values(change.replace ?? {})];
    const undo = { type: "button", "aria-label": `Undo ${fresh[0] ?? old}`, onclick: () => pending.replace([change], []) };
    return html("li", {}, difference(old ? [old] : [], fresh), html("button", undo, "Undo"));
  };
  const name = JSON.stringify(changes);
  if (byId("changes").dataset.shows !== name) {
    byId("changes").replaceChildren(...changes.map(row));
    byId("changes").dataset.shows = name;
    if (changes.length || byId("saved").className !== "quiet") byId("saved").textContent = "";
    drawWarnings(changes, name);
  }
  byId("rules").textContent = changes.flatMap((change) => change.add ?? Object.values(change.replace ?? {})).join("\n");
  byId("pending").hidden = !changes.length && !byId("saved").textContent;
  byId("unsaved").hidden = !changes.length;
  byId("dismiss").hidden = changes.length > 0;
  byId("pending-title").textContent = count(changes.length, "change");
  byId("save").hidden = !status?.editable;
  byId("cannot-save").hidden = status?.editable ?? true;
}

/** Show what someone else saved since `revision`, and drop the changes to rules that are gone. */
async function catchUp(revision) {
  const { revision: latest, lines, since } = await get("rules/lines", { since: revision });
  const gone = pending.changes().filter((change) => pending.savedRuleOf(change) && !lines.includes(pending.savedRuleOf(change)));
  pending.noteRevision(latest);
  pending.replace(gone, []);
  pending.acceptRevision();
  relist();
  const theirs = since && since.removed.length + since.added.length > 0;
  say(
    `Not saved: someone else changed the rules meanwhile.${theirs ? " Their changes:" : ""}`,
    "notice",
    theirs ? difference(since.removed, since.added) : "",
    ...gone.map((change) => html("p", {}, "Your change to ", html("code", {}, pending.savedRuleOf(change)), " was not made, as the file no longer has that rule.")),
    pending.changes().length ? html("p", {}, "Check your changes, and save again.") : "",
  );
}

async function save() {
  const [changes, revision] = [pending.changes(), pending.revision() ?? ""];
  byId("save").disabled = true;
  try {
    const saved = await withEditKey(() => post("rules/save", { ...pending.linesOf(changes), revision }));
    if (!saved) return;
    awaited = true;
    pending.noteRevision(saved.revision);
    pending.markSaved(changes);
    say("Saved. The service is loading the rules…");
    relist();
    checkRules();
  } catch (error) {
    const refuse = () => say(`Not saved: ${error.message}`, "warning");
    if (error.status === 409 && error.message.startsWith("someone else")) await catchUp(revision).catch(refuse);
    else refuse();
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
