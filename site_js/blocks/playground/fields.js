// A control for each setting, built from Python's description of it.

import { h, uniqueId } from "../../dom.js";

/**
 * A field whose value Python keeps up to date, except while the reader is typing in it.
 * @param {Record<string, unknown>} properties
 * @param {(text: string) => void} commit
 */
export function textField(properties, commit) {
  let typing = false;
  const input = h("input", {
    type: "text",
    autocomplete: "off",
    oninput: () => (typing = true),
    onblur: () => (typing = false),
    onchange: () => {
      typing = false;
      commit(input.value);
    },
    ...properties,
  });
  /** @param {unknown} value */
  function show(value) {
    if (!typing && input.value !== String(value)) input.value = String(value);
  }
  return { input, show };
}

export class Fields {
  /** @type {((scene: any) => void)[]} */
  #updates = [];
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #described;
  #locked;
  #change;

  /**
   * @param {any} described
   * @param {string[]} locked
   * @param {(name: string, value: unknown) => void} change
   */
  constructor(described, locked, change) {
    this.#described = described;
    this.#locked = locked;
    this.#change = change;
  }

  /** @param {any} scene */
  update(scene) {
    for (const update of this.#updates) update(scene);
  }

  /** The label and the help of each setting that is on screen. */
  explanations() {
    return [...this.#shown]
      .filter(([, field]) => field.offsetParent)
      .map(([name]) => [this.#described[name].label, this.#described[name].help]);
  }

  /**
   * Hides or locks an element along with the controls that it belongs to.
   * @template {HTMLElement} Control
   * @param {string[]} names
   * @param {Control} element
   * @param {(scene: any) => boolean} [idle] Whether it has nothing to do at the moment.
   */
  governed(names, element, idle = () => false) {
    this.#updates.push((scene) => {
      element.hidden = names.some((name) => scene.hidden.includes(name));
      const disabled = names.some((name) => this.#locked.includes(name)) || idle(scene);
      for (const part of [element, ...element.querySelectorAll("input, select, button")]) {
        if ("disabled" in part) part.disabled = disabled;
      }
    });
    return element;
  }

  /** @param {string} name */
  select(name) {
    const options = Object.entries(this.#described[name].choices).map(([value, label]) =>
      h("option", { value }, label),
    );
    const select = h("select", { onchange: () => this.#change(name, select.value) }, options);
    this.#updates.push((scene) => (select.value = valueOf(scene, name)));
    return this.#field(name, select);
  }

  /**
   * A typed value, with a menu of the usual ones if there are any.
   * @param {string} name
   * @param {(scene: any) => boolean} [idle]
   */
  typed(name, idle) {
    const input = this.#input(name);
    const { presets = [] } = this.#described[name];
    if (!presets.length) return this.#field(name, input);
    const menu = h(
      "select",
      { "aria-label": "Usual values", onchange: () => this.#change(name, menu.value) },
      presets.map((/** @type {string} */ value) => h("option", {}, value)),
    );
    this.#updates.push((scene) => (menu.value = scene.text[name]));
    return this.#field(name, input, h("span", { class: "nn-combo" }, input, menu), idle);
  }

  /**
   * @param {string} name
   * @param {string} [unit]
   * @param {(scene: any) => boolean} [idle]
   */
  slider(name, unit = "", idle) {
    const { label, presets } = this.#described[name];
    const slider = h("input", {
      type: "range",
      min: presets[0],
      max: presets.at(-1),
      step: presets[1] - presets[0],
      oninput: () => this.#change(name, slider.value),
    });
    const input = this.#input(name);
    input.ariaLabel = `Type the ${label.toLowerCase()}`;
    this.#updates.push((scene) => slider.matches(":active") || (slider.value = scene.text[name]));
    const field = this.#field(name, slider, [h("span", { class: "nn-exact" }, input, unit), slider], idle);
    field.classList.add("nn-slider");
    return field;
  }

  /** @param {string} name */
  checkbox(name) {
    const { label, help } = this.#described[name];
    const box = h("input", { type: "checkbox", onchange: () => this.#change(name, box.checked) });
    this.#updates.push((scene) => (box.checked = valueOf(scene, name)));
    const field = h("label", { class: "nn-checkbox", title: help }, box, label);
    this.#shown.set(name, field);
    return this.governed([name], field);
  }

  /** @param {string} name */
  #input(name) {
    const inputmode = name === "seed" ? "text" : "decimal";
    const { input, show } = textField({ inputmode }, (text) => this.#change(name, text));
    this.#updates.push((scene) => show(scene.text[name] ?? valueOf(scene, name)));
    return input;
  }

  /**
   * @param {string} name
   * @param {HTMLElement} control
   * @param {HTMLElement | HTMLElement[]} [contents]
   * @param {(scene: any) => boolean} [idle]
   */
  #field(name, control, contents = control, idle) {
    const { label, help } = this.#described[name];
    control.id = uniqueId();
    const field = h(
      "div",
      { class: "nn-field", title: help, "data-name": name },
      h("label", { for: control.id }, label),
      contents,
    );
    this.#shown.set(name, field);
    return this.governed([name], field, idle);
  }
}

/**
 * @param {any} scene
 * @param {string} name
 */
function valueOf(scene, name) {
  return scene.settings[name] ?? scene.view[name];
}
