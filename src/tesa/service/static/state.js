// The page's state, which lives in the URL.

import { html } from "./dom.js";

const DEFAULTS = { q: "", strength: "normal", match: "bounded", operator: "or", term: "", only: "all", shown: "10", view: "", as: "curl", record: "", page: "query" };
const ALLOWED = {
  strength: /^(synonyms|light|normal|broad)$/,
  match: /^(synonyms|bounded|any)$/,
  operator: /^(or|and)$/,
  only: /^(all|new)$/,
  shown: /^([1-9]0|[1-4]\d0|500)$/,
  view: /^(terms|results|graph|more)$/,
  as: /^(curl|python|dsl|lucene)$/,
  page: /^(query|explain)$/,
};

const destinations = new WeakMap();

export function current() {
  const parameters = new URLSearchParams(location.search);
  const state = { ...DEFAULTS };
  for (const name of Object.keys(DEFAULTS)) {
    const value = parameters.get(name)?.trim();
    if (value && (ALLOWED[name]?.test(value) ?? true)) state[name] = value;
  }
  return state;
}

function address(changes) {
  const state = { ...current(), ...changes };
  const url = new URL(location.pathname, location.href);
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (state[name] !== usual) url.searchParams.set(name, state[name]);
  }
  return url.href;
}

export function go(changes, { replace = false } = {}) {
  const url = address(changes);
  history[replace || url === location.href ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new Event("statechange"));
}

export function watch(listener) {
  addEventListener("statechange", listener);
  addEventListener("popstate", listener);
}

/** What the service is asked. */
export const optionsOf = ({ q, strength, match, operator }) => ({ q, strength, match, operator });

export const newQuery = (q) => ({ q: q.trim(), term: "", shown: DEFAULTS.shown, record: "", page: DEFAULTS.page });

/** A link that changes the state. Its address follows the rest of the state, so that it opens in a new tab too. */
export function link(changes, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  };
  const element = html("a", { ...attributes, href: address(changes), onclick }, children);
  destinations.set(element, changes);
  return element;
}

export function updateLinks() {
  for (const element of document.links) {
    if (destinations.has(element)) element.href = address(destinations.get(element));
  }
}

watch(updateLinks);
