// Completing terms in the query box.

import { get } from "./api.js";
import { count, html } from "./dom.js";

const PAUSE_MS = 120;
const ARROWS = ["ArrowDown", "ArrowUp"];

// All up to the last operator. A sign, a field or NOT governs one word, which a space ends.
const GOVERNING = String.raw`(?:(?<![^\s(])[-+]|:|\bNOT\s+)`;
const SETTLED = new RegExp(String.raw`^.*(?:["“”()*?,;]|\b(?:AND|OR)\s|${GOVERNING}(?:[^\s"“(]+\s)?)\s*`, "s");
const ONE_WORD = new RegExp(`${GOVERNING}$`);

/** Completions of the words between the last operator and the caret or, failing that, of the last word. */
async function completions({ value, selectionStart: caret }) {
  const [text, rest] = [value.slice(0, caret), value.slice(caret)];
  if (/^[\p{L}\p{N}]/u.test(rest)) return [];
  const settled = text.match(SETTLED)?.[0].length ?? 0;
  for (const start of new Set([settled, Math.max(settled, text.lastIndexOf(" ") + 1)])) {
    const [before, typed] = [text.slice(0, start), text.slice(start)];
    if (typed.trim().length < 2 || typed.length > 200) continue;
    const { suggestions } = await get("suggest", { q: typed, limit: 7 });
    const whole = (term) => (ONE_WORD.test(before) && term.includes(" ") ? `"${term}"` : term);
    if (suggestions.length) return suggestions.map((found) => ({ ...found, text: before + whole(found.term) + rest }));
  }
  return [];
}

export function enableSuggestions(input, list) {
  let offered = [];
  let active = -1;
  let awaited = null; // the timer for completions that have not come yet, and the keys pressed meanwhile

  function activate(n) {
    active = n;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === n));
    if (n < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[n].id);
  }

  function take(text) {
    input.value = text;
    input.form.requestSubmit();
  }

  function option({ text, document_frequency: documents }, n) {
    const frequency = documents > 0 && html("small", {}, count(documents, "document"));
    return html("li", { id: `suggestion-${n}`, role: "option", onclick: () => take(text) }, text, frequency);
  }

  function offer(found) {
    clearTimeout(awaited?.timer);
    awaited = null;
    offered = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", found.length > 0);
    activate(-1);
  }

  function press(key) {
    if (key === "Enter") take(offered[active]?.text ?? input.value);
    else if (offered.length) activate(key === "ArrowDown" ? (active + 1) % offered.length : (active > 0 ? active : offered.length) - 1);
  }

  input.addEventListener("input", () => {
    offer(offered.filter(({ text }) => input.value && text.toLowerCase().startsWith(input.value.toLowerCase())));
    const mine = (awaited = { keys: [] });
    mine.timer = setTimeout(async () => {
      const found = await completions(input).catch(() => []);
      if (awaited !== mine) return;
      offer(found);
      mine.keys.forEach(press);
    }, PAUSE_MS);
  });

  input.addEventListener("keydown", (event) => {
    const { key } = event;
    const isChoosing = active >= 0 || awaited?.keys.length > 0;
    if (event.isComposing || !(offered.length || awaited)) return;
    if (key === "Escape") offer([]);
    else if (!(ARROWS.includes(key) || (key === "Enter" && isChoosing))) return;
    else if (awaited) awaited.keys.push(key);
    else press(key);
    event.preventDefault();
  });

  input.addEventListener("blur", () => offer([]));
  input.form.addEventListener("submit", () => offer([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
}
