// Links in and out, and files to take away.

import { button, disclosure, download, h } from "../../dom.js";
import { blank, theme } from "../../draw/canvas.js";
import { onSite } from "../../offline/file.js";
import { stillOf } from "./output.js";

/** @param {import("../playground.js").Parts} parts */
export function sharePanel({ driver, fields, spec, redraw, page }) {
  /**
   * @param {string} kind
   * @param {string} name
   */
  const exporter = (kind, name) => async () => download(name, (await driver.ask("export", { kind })).text);

  async function savePicture() {
    const { frame } = await driver.ask("look", { focus: null, fine: true });
    const look = { width: 400, colours: theme(), scale: 3 };
    const drawing = stillOf(driver.scene, frame, look);
    const sheet = h("canvas");
    const { width, height } = drawing.canvas;
    const context = blank(sheet, width, height, 1);
    Object.assign(context, { fillStyle: look.colours.paper }).fillRect(0, 0, width, height);
    context.drawImage(drawing.canvas, 0, 0);
    sheet.toBlob((blob) => blob && download("network.png", blob));
  }

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(onSite(driver.scene.link, page.data));
      driver.note = "Link copied. It opens these settings and this seed at epoch 0.";
    } catch {
      driver.note = "This browser does not allow that. Copy the link from the address bar.";
    }
    redraw();
  }

  async function copyBlock() {
    const text = driver.ask("as_block", {}).then((reply) => new Blob([reply.text], { type: "text/plain" }));
    try {
      // Safari allows a copy only during the click, so it is given the promise.
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      driver.note = "Copied. Paste it into a worksheet's Markdown.";
    } catch {
      download("block.md", await text);
    }
    redraw();
  }

  const openLink = () => {
    if (link.value.trim()) driver.send({ action: "open_link", args: { url: link.value }, key: "link" });
    link.value = "";
  };
  const link = h("input", {
    type: "text",
    "aria-label": "Paste a link to open",
    placeholder: "Paste a Playground link",
    onchange: openLink,
    onpaste: () => setTimeout(openLink),
  });

  const element = h(
    "div",
    { class: "nn-section", hidden: true },
    h(
      "div",
      { class: "nn-row nn-exports" },
      button("Picture", savePicture),
      button("Weights", exporter("weights", "weights.json")),
      button("numpy script", exporter("script", "network.py")),
      spec.address && button("Copy as block", copyBlock),
    ),
  );
  const row = h(
    "div",
    { class: "nn-row" },
    spec.address && [link, button("Copy link", copyLink)],
    disclosure("Export", element),
  );
  return { element, opener: fields.governed(["share"], row) };
}
