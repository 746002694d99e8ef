// The line under some buttons that says how the last press went.

import { fill, h, messageOf } from "../dom.js";

/** @typedef {import("../dom.js").Child | import("../dom.js").Child[]} Words */

export class Outcome {
  element = h("p", { class: "nn-outcome", role: "status" });

  /** @param {Words} words */
  say(words, isProblem = false) {
    this.element.classList.toggle("nn-problem", isProblem);
    fill(this.element, words);
  }

  /**
   * Says what `act` returns, or why it failed.
   * @param {() => Words | void | Promise<Words | void>} act
   */
  async of(act) {
    try {
      this.say((await act()) ?? "");
    } catch (error) {
      this.say(messageOf(error), true);
    }
  }
}
