// Changes to the rules that are not saved. They are kept outside the address, so that Back does not undo them.

import { stored } from "./stored.js";

const NONE = { revision: null, changes: [] };

// A change has lines to `add`, lines to `remove`, or a saved rule to `replace`. One that a switch made also
// has `off`: the term's row.
const own = stored("sessionStorage", "pending", NONE);
const left = stored("localStorage", "pending", NONE);
let fileRevision = null;
let arriving = [];

export const changes = () => own.get().changes;

/** Of the rules file as it was at the first of the changes. */
export const revision = () => own.get().revision ?? fileRevision;
export const noteRevision = (latest) => (fileRevision = latest);
export const acceptRevision = () => changes().length && own.set({ revision: fileRevision, changes: changes() });

const nameOf = ({ add, remove, replace }) => JSON.stringify([add, remove, replace]);
const without = (all, some) => all.filter((change) => !some.map(nameOf).includes(nameOf(change)));
const keep = (store, revision, all) => store.set(all.length ? { revision, changes: all } : NONE);

export function replace(old, fresh) {
  keep(own, revision(), [...without(changes(), [...old, ...fresh]), ...fresh]);
  dispatchEvent(new Event("statechange"));
}

// Each tab has its own changes. Those of a closed tab wait for the next tab that opens with none.
function takeBack() {
  const waiting = left.get();
  if (!changes().length) own.set(waiting);
  keep(left, waiting.revision, without(waiting.changes, changes()));
}
takeBack();
addEventListener("pageshow", ({ persisted }) => persisted && changes().length && takeBack());
addEventListener("pagehide", () => {
  const waiting = left.get();
  keep(left, waiting.revision ?? revision(), [...without(waiting.changes, changes()), ...changes()]);
});

export function linesOf(some) {
  const unique = (part) => [...new Set(some.flatMap((change) => change[part] ?? []))];
  return { add: unique("add"), remove: unique("remove"), replace: Object.assign({}, ...some.map((change) => change.replace)) };
}

/** The rule in the file that a change removes or replaces, if any. */
export const savedRuleOf = (change) => change.remove?.[0] ?? Object.keys(change.replace ?? {})[0];

/** Saved changes stay in the preview until the service has loaded them. */
export function markSaved(saved) {
  arriving = [...arriving, ...saved];
  replace(saved, []);
  acceptRevision();
}
export const markLive = () => (arriving = []);
export const previewed = (some = changes()) => linesOf([...arriving, ...some]);

// These are a rule's own punctuation, and no part of a term.
export const forRule = (term) => term.replace(/<?-+>|(?<!\S)#+|[\^|]/g, " ").replace(/\s+/g, " ").trim();

/** `off` holds the added `term`, the query, and the `origins` that it was added for. */
export function blocking(off, everywhere) {
  const term = forRule(off.term.term);
  const add = everywhere ? [`block: ${term}`] : off.origins.map((origin) => `block: ${forRule(origin)} -> ${term}`);
  return { add, off, everywhere };
}
