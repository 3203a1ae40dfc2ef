// Completing terms in the query box.

import { get } from "./api.js";
import { count, html } from "./dom.js";

const PAUSE_MS = 120;

/** Completions of the whole text or, failing that, of its last word. */
async function completions(text) {
  for (const start of new Set([0, text.lastIndexOf(" ") + 1])) {
    if (text.slice(start).trim().length < 2) continue;
    const { suggestions } = await get("suggest", { q: text.slice(start), limit: 7 });
    if (suggestions.length) return suggestions.map((found) => ({ ...found, text: text.slice(0, start) + found.term }));
  }
  return [];
}

export function enableSuggestions(input, list) {
  let offered = [];
  let active = -1;
  let timer;

  function activate(n) {
    active = n;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === n));
    if (n < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[n].id);
  }

  function option({ text, document_frequency: documents }, n) {
    const onclick = () => {
      input.value = text;
      input.form.requestSubmit();
    };
    const frequency = documents > 0 && html("small", {}, count(documents, "document"));
    return html("li", { id: `suggestion-${n}`, role: "option", onclick }, text, frequency);
  }

  function offer(found) {
    offered = found;
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", found.length > 0);
    activate(-1);
  }

  function close() {
    clearTimeout(timer);
    timer = null;
    offer([]);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    activate(-1);
    const mine = (timer = setTimeout(async () => {
      const found = await completions(input.value).catch(() => []);
      if (timer === mine) offer(found);
    }, PAUSE_MS));
  });

  input.addEventListener("keydown", (event) => {
    if (!offered.length || event.isComposing) return;
    if (event.key === "Enter") {
      if (active >= 0) input.value = offered[active].text;
      return;
    }
    if (event.key === "ArrowDown") activate((active + 1) % offered.length);
    else if (event.key === "ArrowUp") activate((active > 0 ? active : offered.length) - 1);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });

  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
}
