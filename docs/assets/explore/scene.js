// Moves the tagged parts of matplotlib's drawing. Callers speak in the data's own units.

import { predict } from "./arithmetic.js";
import { fill } from "./format.js";

const MIDDLE_OF_TEXT = 3; // points above its baseline

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The two ends of a line. */
export const segment = (line, span) => span.map((x) => [x, predict(line, x)]);

/** A vertical segment from each row to a line. */
export const stems = (line, rows) => rows.map(([x, y]) => [[x, y], [x, predict(line, x)]]);

function place({ limits, ends, scale }, value) {
  const [low, high, at] = [...limits, value].map(scale === "log" ? Math.log : Number);
  return ends[0] + ((at - low) / (high - low)) * (ends[1] - ends[0]);
}

export class Scene {
  #groups = {};
  #shapes = {};
  #labels = {};

  constructor(figure, { parts, panels }) {
    Object.assign(this, { parts, panels, svg: figure.querySelector("svg") });
    this.surface = figure.querySelector(".surface"); // lies over the drawing, to catch drags
    for (const group of figure.querySelectorAll("[data-part]")) {
      (this.#groups[group.dataset.part] ??= []).push(group);
    }
  }

  #place(panel, point) {
    return point.map((value, axis) => place(this.panels[panel][axis], value));
  }

  /** Where a point of the first panel is, as CSS percentages. */
  percentages(point) {
    const { width, height } = this.svg.viewBox.baseVal;
    const [x, y] = this.#place(0, point);
    return [`${(100 * x) / width}%`, `${(100 * y) / height}%`];
  }

  /** A distance on the screen, in the first panel's units. */
  distance(pixels) {
    const zoom = this.svg.getScreenCTM().a;
    return this.panels[0].map(
      ({ limits, ends }, axis) =>
        ((pixels[axis] / zoom) * (limits[1] - limits[0])) / (ends[1] - ends[0]),
    );
  }

  show(name, shown) {
    for (const group of this.#groups[name]) {
      group.setAttribute("display", shown ? "inline" : "none");
    }
  }

  /** Redraw a part as these shapes: each a point for a marker, or a list of points for a path. */
  draw(name, shapes) {
    const { elements, pattern, parent } = (this.#shapes[name] ??= this.#findShapes(name));
    while (elements.length > shapes.length) elements.pop().remove();
    while (elements.length < shapes.length) {
      elements.push((elements.at(-1)?.parentNode ?? parent).appendChild(pattern.cloneNode()));
    }
    const at = (point) => this.#place(this.parts[name].panel, point).map((v) => v.toFixed(2));
    const closing = pattern.getAttribute("d")?.includes("z") ? "z" : "";
    elements.forEach((element, i) => {
      if (pattern.matches("use")) {
        at(shapes[i]).forEach((value, axis) => element.setAttribute("xy"[axis], value));
      } else {
        element.setAttribute("d", `M${shapes[i].map(at).join("L")}${closing}`);
      }
    });
  }

  #findShapes(name) {
    const elements = this.#groups[name].flatMap((group) => [
      ...group.querySelectorAll("use, g > path"),
    ]);
    return { elements, pattern: elements[0].cloneNode(), parent: elements[0].parentNode };
  }

  /** Pin a label to a point. Flipped, it changes from above the point to below, or back. */
  label(name, point, flipped = false) {
    this.#labels[name] = { point, flipped };
  }

  /** Fill in the text, and only then place the labels, whose widths depend on it. */
  write(values) {
    const textOf = (name) => this.#groups[name][0].querySelector("text");
    for (const [name, { text }] of Object.entries(this.parts)) {
      if (text) textOf(name).textContent = fill(text, values);
    }
    // Measuring them all before moving any costs one layout, not one each.
    const measured = Object.keys(this.#labels).map((name) => [name, textOf(name).getBBox()]);
    for (const [name, box] of measured) {
      const { panel, anchor } = this.parts[name];
      const { point, flipped } = this.#labels[name];
      const [from, to] = [anchor, point].map((at) => this.#place(panel, at));
      const [[left, right], [bottom, top]] = this.panels[panel].map(({ ends }) => ends);
      const middle = textOf(name).getAttribute("y") - MIDDLE_OF_TEXT;
      const flip = flipped ? 2 * (from[1] - middle) : 0;
      const across = clamp(to[0] - from[0], left - box.x, right - box.x - box.width);
      const down = clamp(to[1] - from[1] + flip, top + 5 - middle, bottom - 6 - middle);
      this.#groups[name][0].setAttribute("transform", `translate(${across} ${down})`);
    }
  }
}
