// A part of the page that loads by itself, with loading and error states.

import { html } from "./dom.js";

export class Panel {
  #element;
  #retry;
  #latest = null;

  constructor(element, retry) {
    this.#element = element;
    this.#retry = retry;
  }

  /** Show the nodes that `draw` resolves to, unless `subject` is shown already or a later one is asked for. */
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
    const focused = this.#element.contains(document.activeElement);
    this.#element.replaceChildren(...nodes.filter(Boolean));
    this.#element.setAttribute("aria-busy", "false");
    if (focused) this.#element.focus({ preventScroll: true });
  }

  /** Make the next `show` load again, whatever its subject. */
  expire() {
    this.#latest = null;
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
