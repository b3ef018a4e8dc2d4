// An OLED panel, pixel for pixel.

import { $ } from "./dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [214, 240, 255, 255];

// Where a pixel of the panel goes when it is turned back by 0 to 3 quarter turns.
const TURNED_BACK = [
  (x, y) => [x, y],
  (x, y) => [y, WIDTH - 1 - x],
  (x, y) => [WIDTH - 1 - x, HEIGHT - 1 - y],
  (x, y) => [HEIGHT - 1 - y, x],
];

const painted = new WeakMap();

function paint(canvas, bits, turns) {
  [canvas.width, canvas.height] = turns % 2 ? [HEIGHT, WIDTH] : [WIDTH, HEIGHT];
  const bytes = atob(bits);
  const image = new ImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> pixel % 8)) {
      const [x, y] = TURNED_BACK[turns](pixel % WIDTH, Math.floor(pixel / WIDTH));
      image.data.set(LIT, 4 * (y * canvas.width + x));
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** A screen that the viewer may not see is left out of the state, and drawn dark. */
export function showScreen(bezel, name, { bits = "", words = [], prompt = null, turns = 0, dim = false } = {}) {
  const canvas = $("canvas", bezel);
  if (painted.get(canvas) !== turns + bits) paint(canvas, bits, turns);
  painted.set(canvas, turns + bits);
  canvas.ariaLabel = `${name}: ${words.join(", ") || "dark"}`;
  Object.assign(canvas.dataset, { prompt: prompt?.kind ?? "", about: prompt?.seat ?? "" });
  bezel.classList.toggle("dim", dim);
  bezel.classList.toggle("withheld", !bits);
  bezel.classList.toggle("portrait", turns % 2 === 1);
}
