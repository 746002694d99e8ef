// A video that asks YouTube for nothing until it is clicked.

import { h, icon } from "../dom.js";

/**
 * @param {HTMLElement} element
 * @param {any} spec
 */
export function mount(element, spec) {
  element.append(video(spec.youtube, spec.title));
}

/**
 * @param {string} id
 * @param {string} title
 */
export function video(id, title) {
  const load = () => {
    const src = `https://www.youtube-nocookie.com/embed/${encodeURIComponent(id)}?autoplay=1`;
    const allow = "autoplay; encrypted-media; picture-in-picture; fullscreen";
    const player = h("iframe", { src, title, allow, referrerpolicy: "strict-origin-when-cross-origin" });
    poster.replaceWith(player);
    player.focus();
  };
  const caption = h(
    "span",
    {},
    h("b", {}, title),
    h("span", { class: "nn-aside" }, "Video. It loads from YouTube when you press play."),
  );
  const poster = h("button", { type: "button", class: "nn-card", onclick: load }, icon("play"), caption);
  return h("div", { class: "nn-player nn-ui" }, poster);
}
