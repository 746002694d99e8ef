// A page that stands alone, with no script and no network: a student's report, or their feedback.

import { h } from "../dom.js";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

// On paper nothing scrolls and every line wraps, so that it shows all that a screen does.
const STYLE = `
:root { --paper: #fff; --tint: #f4f6f8; --ink: #1c2a35; --faint: #5a6975; --line: #d9dfe4; --rule: #173a52;
  --link: #0868a6; --right: #19703b; --wrong: #a23a0a }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --paper: #1b2129; --tint: #242c36; --ink: #e6ecf1; --faint: #a3b0bb; --line: #39434f;
    --rule: #7cc4f5; --link: #7cc4f5; --right: #7fd8a0; --wrong: #ffb585 }
}
a { color: var(--link) }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 0 .3em; font-size: 1.7em; line-height: 1.2 }
h2 { margin: 1.6em 0 .5em; font-size: 1.25em }
h3 { display: flex; justify-content: space-between; gap: 1em; margin: 0; color: var(--faint); font-size: .9em }
h2, h3, .nn-prompt { break-after: avoid }
p { margin: .45em 0 }
header { padding-bottom: .8em; border-bottom: 2px solid var(--rule) }
section { margin: .9em 0; padding: .6em .9em; border: 1px solid var(--line); border-left-width: 4px; border-radius: 8px }
section[data-state=right] { border-left-color: var(--right) }
section[data-state=wrong], section[data-state=partly] { border-left-color: #f59322 }
pre, code { font: .87em/1.45 ui-monospace, Consolas, monospace }
pre code { font: inherit }
pre, .nn-typed { margin: .5em 0; white-space: pre-wrap }
.nn-code, .nn-typed { padding: .5em .7em; border-radius: 6px; background: var(--tint); print-color-adjust: exact }
.nn-error { color: var(--wrong) }
.nn-aside { color: var(--faint); font-size: .9em }
img { max-width: 100%; height: auto; border-radius: 4px; background: #fff }
img, tr { break-inside: avoid }
table { margin: .5em 0; border-collapse: collapse; font-size: .9em }
th, td { padding: .25em .6em; border: 1px solid var(--line); text-align: left }
.nn-pins { font-size: .8em; overflow-wrap: break-word }
.nn-pins :is(th, td) { padding: .2em .4em }
.nn-thumbnail { width: 64px; max-width: none }
math[display=block] { margin: .2em 0; padding: .3em 0 }
@media screen { .nn-wide, math[display=block] { overflow: auto hidden } .nn-entries { overflow-wrap: normal } }
@page { margin: 16mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt system-ui, sans-serif } }
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 10.5pt }
  section:not(:has(.nn-code)) { break-inside: avoid }
  img { max-height: 95mm; object-fit: contain }
}
`;

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} contents
 * @param {{name?: string, ending?: string}} [extra] A name for what the file is, and HTML to end it with.
 */
export function standAlone(title, contents, { name, ending = "" } = {}) {
  const head = [
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "generator", content: name ?? "nn-labs" }),
    h("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", {}, title),
    h("style", {}, STYLE),
  ];
  const lines = [
    "<!doctype html>",
    h("html", { lang: document.documentElement.lang || "en" }).outerHTML.replace("</html>", ""),
    ...[...head, h("main", {}, contents)].map((element) => element.outerHTML),
    ending,
    "</html>\n",
  ];
  return new Blob([lines.join("\n")], { type: "text/html" });
}

/**
 * @param {string} title
 * @param {string} marks
 * @param {string | undefined} state
 * @param {...(import("../dom.js").Child | import("../dom.js").Child[])} contents
 */
export function taskSection(title, marks, state, ...contents) {
  const heading = h("h3", {}, h("span", {}, title), h("span", {}, marks));
  return h("section", { "data-state": state }, heading, ...contents);
}

/**
 * A wide formula scrolls on a narrow screen, so the keyboard has to reach it.
 * @template {Element} Prompt
 * @param {Prompt} prompt
 */
export function withReachableMaths(prompt) {
  for (const formula of prompt.querySelectorAll("math[display=block]")) formula.setAttribute("tabindex", "0");
  return prompt;
}

/** @param {import("./format.js").HandIn} handIn */
export function whoDidWhat({ who_did_what }) {
  return who_did_what && h("p", { class: "nn-typed" }, h("b", {}, "Who did what: "), who_did_what);
}

/** @param {number} time */
export function showTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
