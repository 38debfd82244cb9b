// Dragging by mouse, finger or pen, and the arrow keys that stand in for it.

import { fill } from "./format.js";
import { clamp } from "./scene.js";

const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  PageUp: [0, 10],
  PageDown: [0, -10],
};

export const snap = (value, [low, high, step]) => clamp(Math.round(value / step) * step, low, high);

/** `begin` returns the function to call with the pixels moved since the press. */
export function onDrag(element, begin) {
  let press;
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    press = { event, move: begin() };
  });
  element.addEventListener("pointermove", ({ pointerId, pageX, pageY }) => {
    if (press?.event.pointerId !== pointerId) return;
    press.move([pageX - press.event.pageX, pageY - press.event.pageY]);
  });
  element.addEventListener("lostpointercapture", () => (press = undefined));
}

export class Handle {
  constructor(element, figure) {
    Object.assign(this, { element, figure, name: element.dataset.name });
    this.ranges = JSON.parse(element.dataset.ranges);
    const moveFrom = (start, by) =>
      figure.set({ [this.name]: start.map((v, axis) => snap(v + by[axis], this.ranges[axis])) });

    onDrag(element, () => {
      const start = figure.state[this.name];
      return (pixels) => moveFrom(start, figure.scene.distance(pixels));
    });
    element.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      const steps = ARROWS[event.key].map((count) => count * (event.shiftKey ? 10 : 1));
      moveFrom(figure.state[this.name], steps.map((count, axis) => count * this.ranges[axis][2]));
    });
  }

  render() {
    const { element, figure } = this;
    const [x, y] = figure.state[this.name];
    [element.style.left, element.style.top] = figure.scene.percentages([x, y]);
    element.ariaValueNow = y;
    element.ariaValueText = fill(element.dataset.shows, { x, y });
  }
}
