// Changes to the rules that are not saved. They are kept outside the address, so that Back does not undo them.

import { stored } from "./stored.js";

const NONE = { revision: null, changes: [] };

// A change has lines to `add` or to `remove`. One that a switch made also has `off`: the term's row.
const store = stored("localStorage", "pending", NONE);
let fileRevision = null;
let arriving = [];

const announce = () => dispatchEvent(new Event("statechange"));
addEventListener("storage", ({ key }) => key === store.key && announce());

export const changes = () => store.get().changes;

/** Of the rules file as it was at the first of the changes. */
export const revision = () => store.get().revision ?? fileRevision;
export const noteRevision = (latest) => (fileRevision = latest);
export const acceptRevision = () => store.set({ revision: fileRevision, changes: changes() });

const isSame = (a, b) => JSON.stringify([a.add, a.remove]) === JSON.stringify([b.add, b.remove]);

export function replace(old, fresh) {
  const kept = changes().filter((change) => ![...old, ...fresh].some((other) => isSame(change, other)));
  const all = [...kept, ...fresh];
  store.set(all.length ? { revision: revision(), changes: all } : NONE);
  announce();
}

export function linesOf(some) {
  const unique = (part) => [...new Set(some.flatMap((change) => change[part] ?? []))];
  return { add: unique("add"), remove: unique("remove") };
}

/** Saved changes stay in the preview until the service has loaded them. */
export function markSaved(saved) {
  arriving = [...arriving, ...saved];
  replace(saved, []);
  if (changes().length) acceptRevision();
}
export const markLive = () => (arriving = []);
export const previewed = () => linesOf([...arriving, ...changes()]);

// These are a rule's own punctuation, and no part of a term.
export const forRule = (term) => term.replace(/<?-+>|(?<!\S)#+|[\^|]/g, " ").replace(/\s+/g, " ").trim();

/** `off` holds the added `term`, the query, and the `origins` that it was added for. */
export function blocking(off, everywhere) {
  const term = forRule(off.term.term);
  const add = everywhere ? [`block: ${term}`] : off.origins.map((origin) => `block: ${forRule(origin)} -> ${term}`);
  return { add, off, everywhere };
}
