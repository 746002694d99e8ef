// The large picture: a heat map with the data's points on it, between two axes.

import { blank, pointerOn, sharpness, tickLabel, ticks } from "./canvas.js";
import { classColour, traceClass } from "./classes.js";
import { paintShades, signedColour } from "./heatmap.js";

/** @typedef {import("./canvas.js").Theme} Theme */
/** @typedef {{label: string, low: number, high: number}} Axis */
/**
 * @typedef {object} Plane
 * @property {Axis[]} axes
 * @property {ArrayLike<number>} train Triples of x, y and target.
 * @property {ArrayLike<number>} test
 * @property {boolean} [manyClasses] Whether targets are classes 0, 1, 2, … and not values from −1 to 1.
 */

const LEFT = 34;
const BELOW = 32;
const EDGE = 6;

export class PlaneDrawing {
  canvas = document.createElement("canvas");
  #heat = document.createElement("canvas");
  #overlay = document.createElement("canvas");
  /** @type {unknown[]} What the overlay was drawn from. */
  #drawn = [];
  #side = 1;

  /**
   * @param {Plane} plane
   * @param {ArrayLike<number>} shades
   * @param {{width: number, colours: Theme, discrete: boolean, marker?: number[], scale?: number, winners?: ArrayLike<number> | null}} look
   */
  draw(plane, shades, { width, colours, discrete, marker, winners, scale = sharpness(this.canvas) }) {
    const side = (this.#side = width - LEFT - EDGE);
    const height = EDGE + side + BELOW;
    const inputs = [plane, width, colours, scale];
    if (inputs.some((input, i) => input !== this.#drawn[i])) {
      this.#drawOverlay(blank(this.#overlay, width, height, scale), plane, colours);
      this.#drawn = inputs;
    }
    const context = blank(this.canvas, width, height, scale);
    context.drawImage(paintShades(this.#heat, shades, colours, discrete, 1, winners), LEFT, EDGE, side, side);
    context.drawImage(this.#overlay, 0, 0, width, height);
    if (marker) {
      const [x, y] = this.#toPixels(plane.axes, marker[0], marker[1]);
      const cross = new Path2D(`M${x - 11} ${y}h7m8 0h7M${x} ${y - 11}v7m0 8v7`);
      Object.assign(context, { strokeStyle: colours.paper, lineWidth: 5 }).stroke(cross);
      Object.assign(context, { strokeStyle: colours.ink, lineWidth: 2 }).stroke(cross);
    }
  }

  /**
   * What was last drawn, without its axes.
   * @param {number} size
   */
  cropped(size) {
    const canvas = document.createElement("canvas");
    const scale = this.canvas.width / (LEFT + this.#side + EDGE);
    const [x, y, side] = [LEFT, EDGE, this.#side].map((length) => length * scale);
    blank(canvas, size, size, 1).drawImage(this.canvas, x, y, side, side, 0, 0, size, size);
    return canvas;
  }

  /**
   * The place under a pointer, kept inside the plane.
   * @param {Axis[]} axes
   * @param {MouseEvent} event
   */
  placeOf(axes, event) {
    const [x, y] = pointerOn(this.canvas, LEFT + this.#side + EDGE, event);
    const shares = [(x - LEFT) / this.#side, 1 - (y - EDGE) / this.#side];
    return axes.map(({ low, high }, i) => low + (high - low) * Math.min(1, Math.max(0, shares[i])));
  }

  /**
   * @param {Axis[]} axes
   * @param {number} x
   * @param {number} y
   */
  #toPixels([across, up], x, y) {
    return [
      LEFT + (this.#side * (x - across.low)) / (across.high - across.low),
      EDGE + (this.#side * (up.high - y)) / (up.high - up.low),
    ];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Plane} plane
   * @param {Theme} colours
   */
  #drawOverlay(context, { axes, train, test, manyClasses }, colours) {
    const side = this.#side;
    Object.assign(context, { fillStyle: colours.faint, textAlign: "center", textBaseline: "middle" });
    for (const x of ticks(axes[0].low, axes[0].high, 6)) {
      context.fillText(tickLabel(x), this.#toPixels(axes, x, 0)[0], EDGE + side + 11);
    }
    context.fillText(axes[0].label, LEFT + side / 2, EDGE + side + 25, side);
    context.save();
    context.rotate(-Math.PI / 2);
    context.fillText(axes[1].label, -EDGE - side / 2, 6, side);
    context.restore();
    context.textAlign = "right";
    for (const y of ticks(axes[1].low, axes[1].high, 6)) {
      context.fillText(tickLabel(y), LEFT - 4, this.#toPixels(axes, 0, y)[1], LEFT - 15);
    }

    context.save();
    context.clip(new Path2D(`M${LEFT} ${EDGE}h${side}v${side}h${-side}z`));
    context.lineWidth = 1;
    for (const points of [train, test]) {
      context.strokeStyle = points === test ? colours.ink : colours.paper;
      for (let i = 0; i < points.length; i += 3) {
        const [x, y] = this.#toPixels(axes, points[i], points[i + 1]);
        const target = points[i + 2];
        context.fillStyle = (manyClasses ? classColour : signedColour)(target, colours);
        traceClass(context, x, y, Math.max(2.6, side / 88), manyClasses ? target : Number(target >= 0));
        context.fill();
        context.stroke();
      }
    }
    context.restore();
  }
}
