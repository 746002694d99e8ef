// Small tools for building the page. Text only ever goes in as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Make an element. `on…` properties are listeners; the rest are attributes, left out if false or missing.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {any} */ (value));
    else if (value || value === 0 || value === "")
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/**
 * Leaves an element alone when its text is already right, which keeps a selection and saves a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown>} [properties]
 */
export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", class: "nn-button", onclick, ...properties }, label);
}

/**
 * A quiet button that shows and hides a section.
 * @param {string} label
 * @param {HTMLElement} section
 * @param {() => unknown} [fillIn] Called as it opens.
 */
export function disclosure(label, section, fillIn) {
  async function toggle() {
    section.hidden = !section.hidden;
    opener.ariaExpanded = String(!section.hidden);
    if (section.hidden) return;
    await fillIn?.();
    section.scrollIntoView({ block: "nearest" });
  }
  const opener = button(label, toggle, { class: "nn-button nn-quiet", "aria-expanded": "false" });
  return opener;
}

/**
 * A control with its label above it.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  control.ariaLabel ??= label; // or a menu's name would include its options
  return h("label", { class: "nn-field" }, h("span", { class: "nn-aside" }, label), control);
}

/**
 * Lets a wide table scroll, by keyboard too.
 * @param {{"aria-label": string} | {"aria-labelledby": string}} name
 * @param {HTMLElement} table
 */
export function scrollable(name, table) {
  return h("div", { class: "nn-wide", tabindex: 0, role: "group", ...name }, table);
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  step: "M6 6v12l9-6zm10 0h2.5v12H16z",
  reset: "M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z",
  plus: "M11 6h2v5h5v2h-5v5h-2v-5H6v-2h5z",
  minus: "M6 11h12v2H6z",
  close: "M7 5.6l5 5 5-5L18.4 7l-5 5 5 5-1.4 1.4-5-5-5 5L5.6 17l5-5-5-5z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "nn-icon", "aria-label": label, title: label, onclick },
    icon(name),
  );
}

let ids = 0;

export function uniqueId() {
  return `nn--${++ids}`;
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const url = URL.createObjectURL(contents instanceof Blob ? contents : new Blob([contents]));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
