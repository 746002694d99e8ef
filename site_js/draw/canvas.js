// What all the drawings share: a sharp canvas, the theme's colours, and axis ticks.

export const ORANGE = "#f59322";
const BLUE = "#0877bd";
const FONT = "11px system-ui, sans-serif";

// `wash` is the strength of a background beside the points that sit on it.
export const LIGHT = {
  paper: "#ffffff",
  ink: "#1c2a35",
  faint: "#5a6975",
  line: "#d9dfe4",
  zero: "#e8eaeb",
  blue: BLUE,
  wash: 0.66,
};
const DARK = {
  paper: "#1b2129",
  ink: "#e6ecf1",
  faint: "#a3b0bb",
  line: "#39434f",
  zero: "#2c333d",
  blue: "#3d9fe0",
  wash: 0.56,
};

/** @typedef {typeof LIGHT} Theme */

const PRINT_EVENTS = ["beforeprint", "afterprint"];
export let printing = false;
for (const type of PRINT_EVENTS) addEventListener(type, () => (printing = type === "beforeprint"));

/** @returns {Theme} */
export function theme() {
  return document.body.dataset.mdColorScheme === "slate" && !printing ? DARK : LIGHT;
}

/**
 * Calls back when the element needs drawing again: a new size, a new theme, or paper.
 * @param {Element} element
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
export function onRestyle(element, redraw, signal) {
  const resizes = new ResizeObserver(redraw);
  const themes = new MutationObserver(redraw);
  for (const type of PRINT_EVENTS) addEventListener(type, () => redraw(), { signal });
  resizes.observe(element);
  themes.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
  signal.addEventListener("abort", () => [resizes, themes].forEach((observer) => observer.disconnect()));
}

/**
 * Screen pixels for each of an element's own. A full-screen playground is zoomed.
 * @param {Element} element
 */
export function sharpness(element) {
  return devicePixelRatio * (element.currentCSSZoom ?? 1);
}

/**
 * Where a pointer is on a canvas that was drawn `width` across, in the drawing's own pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {MouseEvent} event
 */
export function pointerOn(canvas, width, { clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  return [clientX - box.x, clientY - box.y].map((length) => (length * width) / box.width);
}

/**
 * A cleared context that takes CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function blank(canvas, width, height, scale = sharpness(canvas)) {
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * scale)));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  context.font = FONT;
  return context;
}

/**
 * Round values from low to high, at most about `count` steps apart.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
export function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step + 0);
}

/** @param {number} value */
export function tickLabel(value) {
  const extreme = Math.abs(value) >= 1e12 || (value !== 0 && Math.abs(value) < 1e-3);
  const thousands = extreme ? 0 : Math.max(0, Math.floor(Math.log10(Math.abs(value)) / 3));
  const short = `${Number((value / 1000 ** thousands).toPrecision(4))}${["", "K", "M", "B"][thousands]}`;
  return (extreme ? value.toExponential(0) : short).replace("-", "−");
}
