// For a lecture room: the whole playground, text included, enlarged to fit the screen.

import { button } from "../../dom.js";

const NATURAL = { width: 1000, height: 650 };

/**
 * @param {HTMLElement} element
 * @param {() => void} restyle
 */
export function fullScreenButton(element, restyle) {
  const isFull = () => document.fullscreenElement === element;
  const toggle = () => (isFull() ? document.exitFullscreen() : element.requestFullscreen());
  const control = button("Full screen", toggle, {
    class: "nn-button nn-quiet",
    hidden: !document.fullscreenEnabled,
  });
  element.addEventListener("fullscreenchange", () => {
    const zoom = Math.max(1, Math.min(screen.width / NATURAL.width, screen.height / NATURAL.height));
    element.style.setProperty("--zoom", String(zoom));
    control.textContent = isFull() ? "Leave full screen" : "Full screen";
    restyle();
  });
  return control;
}
