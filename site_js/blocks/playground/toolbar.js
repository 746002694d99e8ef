// The top row: Reset, Play and Step, the epoch, and how the network is trained.

import { fill, h, icon, iconButton, setText, uniqueId } from "../../dom.js";

/** @param {import("../playground.js").Parts} parts */
export function toolbar({ driver, fields }) {
  const play = iconButton("play", "Play", () => driver.setPlaying(!driver.playing));
  play.classList.add("nn-play");
  const reset = () => driver.send({ action: "reset" });
  const epoch = h("output", { id: uniqueId(), "aria-live": "off" });
  const announcement = h("span", { class: "nn-unseen", "aria-live": "polite" });
  const speed = fields.select("speed");

  const element = h(
    "div",
    { class: "nn-toolbar" },
    h(
      "div",
      { class: "nn-transport" },
      fields.governed(["reset"], iconButton("reset", "Reset", reset)),
      fields.governed(["play"], play),
      fields.governed(
        ["step"],
        iconButton("step", "Step", () => driver.step()),
      ),
      h("div", { class: "nn-field nn-epoch" }, h("label", { for: epoch.id }, "Epoch"), epoch),
    ),
    fields.governed(["play", "speed"], speed),
    fields.typed("learning_rate"),
    fields.select("activation"),
    fields.select("regularization"),
    fields.typed("regularization_rate"),
    fields.select("optimizer"),
    announcement,
  );

  const draw = () => {
    setText(epoch, driver.frame.epoch);
    // Results are read out when training comes to rest, never while it runs.
    const { scores, fine } = driver.frame;
    if (fine && !driver.playing && element.parentElement?.contains(document.activeElement)) {
      setText(
        announcement,
        `Epoch ${epoch.value}. Training loss ${scores.train_loss}. Test loss ${scores.test_loss}.`,
      );
    }
    const label = driver.playing ? "Pause" : "Play";
    if (play.title === label) return;
    play.ariaLabel = play.title = label;
    fill(play, icon(driver.playing ? "pause" : "play"));
  };
  return { element, draw };
}
