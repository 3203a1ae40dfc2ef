// The page's state, which lives in the URL.

const DEFAULTS = { q: "", strength: "normal", term: "", as: "curl" };
const CHOICES = {
  strength: ["synonyms", "light", "normal", "broad"],
  as: ["curl", "python", "dsl", "lucene"],
};

export function current() {
  const parameters = new URLSearchParams(location.search);
  const state = { ...DEFAULTS, off: parameters.getAll("off") };
  for (const name of Object.keys(DEFAULTS)) {
    const value = parameters.get(name)?.trim();
    if (value && (CHOICES[name]?.includes(value) ?? true)) state[name] = value;
  }
  return state;
}

export function address(changes) {
  const state = { ...current(), ...changes };
  const url = new URL(location.pathname, location.href);
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (state[name] !== usual) url.searchParams.set(name, state[name]);
  }
  for (const term of state.off) url.searchParams.append("off", term);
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

export const newQuery = (q) => ({ q: q.trim(), term: "", off: [] });

/** The attributes of a link that changes the state, and can also be opened in a new tab. */
export function linkTo(changes) {
  return {
    href: address(changes),
    onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(changes);
    },
  };
}
