// Keeps a figure's state, and keeps its controls, drawing and readings in step with that.

import { Handle } from "./drag.js";
import { fill } from "./format.js";
import { Motion, ease, mix } from "./motion.js";
import { Scene } from "./scene.js";

const GLIDE_SECONDS = 1.1;
const QUIET_MILLISECONDS = 400; // so that a screen reader hears only where a drag ends

export class Explorable {
  #motion = new Motion();
  #announcement;

  /** `draw(state, scene, data)` moves the parts, and returns the values for the text. */
  constructor(name, draw) {
    const root = document.querySelector(`[data-explorable="${name}"]`);
    const all = (selector) => [...root.querySelectorAll(selector)];
    const setup = JSON.parse(root.querySelector(".desk").dataset.setup);
    Object.assign(this, { root, draw, data: setup.data, initial: setup.state });
    this.scene = new Scene(root, setup);
    this.texts = all("[data-text]");
    this.inputs = Object.fromEntries(all("input").map((input) => [input.name, input]));
    this.handles = all(".handle").map((element) => new Handle(element, this));

    root.addEventListener("input", ({ target }) =>
      this.set({ [target.name]: target.type === "range" ? target.valueAsNumber : target.checked }),
    );
    for (const button of all("[data-action]")) {
      const { action, arguments: given } = button.dataset;
      button.addEventListener("click", () => this[action](...JSON.parse(given), button));
    }
    // The caption describes the starting state, so that is the one to print.
    addEventListener("beforeprint", () => {
      const { state } = this;
      addEventListener("afterprint", () => this.#render(state), { once: true });
      this.#motion.stop();
      this.#render(this.initial);
    });
    this.#render(this.initial);
    root.dataset.ready = "";
  }

  set(change) {
    this.#motion.stop();
    this.#change(change);
  }

  reset() {
    this.set(this.initial);
  }

  glide(start, end) {
    const from = { ...this.state, ...start };
    this.#motion.run(GLIDE_SECONDS, (share) => {
      const moved = Object.keys(end).map((key) => [key, mix(from[key], end[key], ease(share))]);
      this.#change({ ...from, ...Object.fromEntries(moved) });
    });
  }

  step(name) {
    const { min, max } = this.inputs[name];
    this.set({ [name]: this.state[name] < max ? this.state[name] + 1 : Number(min) });
  }

  play(name, perSecond, button) {
    if (button.textContent === "Pause") return this.#motion.stop();
    const last = Number(this.inputs[name].max);
    const first = this.state[name] < last ? this.state[name] : Number(this.inputs[name].min);
    button.textContent = "Pause";
    this.#motion.run(
      (last - first) / perSecond,
      (share) => {
        const reached = Math.floor(mix(first, last, share));
        if (reached !== this.state[name]) this.#change({ [name]: reached });
      },
      () => (button.textContent = "Play"),
    );
  }

  #change(change) {
    this.#render({ ...this.state, ...change });
    clearTimeout(this.#announcement);
    this.#announcement = setTimeout(() => this.#announce(), QUIET_MILLISECONDS);
  }

  #render(state) {
    this.state = state;
    const values = { ...state, ...this.draw(state, this.scene, this.data) };
    this.scene.write(values);
    for (const text of this.texts) text.textContent = fill(text.dataset.text, values);
    for (const handle of this.handles) handle.render();
    for (const [name, input] of Object.entries(this.inputs)) {
      if (input.type === "range") {
        input.value = state[name];
        input.ariaValueText = input.nextElementSibling.textContent;
      } else {
        input.checked = state[name];
      }
    }
  }

  #announce() {
    const readings = this.root.querySelectorAll(".readings :is(dt, dd, p)");
    const ending = { DT: ":", DD: ".", P: "" };
    const spoken = [...readings].map((reading) => reading.textContent + ending[reading.tagName]);
    this.root.querySelector("[role=status]").textContent = spoken.join(" ");
  }
}
