// A part of the page that loads by itself, with loading and error states.

import { html } from "./dom.js";
import { updateLinks } from "./state.js";

export class Panel {
  #element;
  #retry;
  #latest = null;
  #shown = null;

  constructor(element, retry) {
    this.#element = element;
    this.#retry = retry;
  }

  /**
   * Show the nodes that `draw` resolves to, unless `subject` is shown already or a later one is asked for.
   * While its first item stays the same, the reader keeps their place.
   */
  async show(subject, draw) {
    const name = JSON.stringify(subject);
    if (this.#latest?.name === name) return;
    const turn = (this.#latest = { name });
    this.#element.setAttribute("aria-busy", "true");
    let nodes;
    try {
      nodes = await draw();
    } catch (error) {
      nodes = [this.#failure(error)];
    }
    if (turn !== this.#latest) return;
    this.#replace(nodes.filter(Boolean), this.#shown === subject[0]);
    this.#shown = subject[0];
    this.#element.setAttribute("aria-busy", "false");
    updateLinks();
  }

  /** Make the next `show` load again, whatever its subject. */
  expire() {
    this.#latest = null;
  }

  #replace(nodes, keepPlace) {
    const element = this.#element;
    const focused = element.contains(document.activeElement) && document.activeElement;
    const scrolled = element.querySelector("[data-scrolls]")?.scrollTop;
    element.replaceChildren(...nodes);
    if (keepPlace) element.querySelector("[data-scrolls]")?.scrollTo(0, scrolled);
    if (!focused) return;
    const twin = [...element.querySelectorAll("[data-focus]")].find(({ dataset }) => dataset.focus === focused.dataset.focus);
    (twin ?? element).focus({ preventScroll: true });
  }

  #failure(error) {
    return html(
      "div",
      { class: "problem", role: "alert" },
      html("span", {}, error.message),
      html("button", { onclick: this.#retry }, "Try again"),
    );
  }
}
