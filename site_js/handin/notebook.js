// The student's work as a Jupyter notebook, in nbformat 4.5.

import { answerText, codeOf, namesOf } from "./format.js";
import { outline, titleOf } from "./outline.js";

/** @param {string} source */
const markdown = (source) => ({ cell_type: "markdown", metadata: {}, source });
/** @param {string} source */
const code = (source) => ({ cell_type: "code", metadata: {}, source, execution_count: null, outputs: [] });
/** An indented block, in which markup stays text. @param {string} text */
const verbatim = (text) => text.replace(/^/gm, "    ");

/**
 * @param {import("../page.js").Page} page
 * @param {import("./format.js").HandIn} handIn
 */
export function notebook(page, { students, entries, files }) {
  const needs =
    "This needs numpy and matplotlib. A cell that imports `nn_core` or `nn_labs` needs NN Labs installed too.";
  const cells = [
    markdown(`# ${titleOf(page)}\n\n${verbatim(namesOf(students))}\n\n${needs}`),
    ...dataCells({ ...page.data.files, ...files }),
    ...outline(page).flatMap(({ heading, spec, element }) => {
      if (!spec) return [markdown(`## ${heading}`)];
      if (!("marks" in spec)) return [];
      const work = entries[spec.id]?.work;
      const prompt = `**${spec.title}**\n\n${element.querySelector(".nn-prompt")?.innerHTML.trim() ?? ""}`;
      if (spec.kind !== "cell") return [markdown(`${prompt}\n\n${verbatim(answerText(work))}`)];
      const source = codeOf(spec, work);
      return [markdown(prompt), code(spec.is_file ? `%%writefile ${spec.title}\n${source}\n` : source)];
    }),
  ];
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  const contents = {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec, language_info: { name: "python" } },
    cells: cells.map((cell, i) => ({ id: `cell-${i}`, ...cell })),
  };
  return JSON.stringify(contents, null, 1);
}

/**
 * A cell that writes the data files, so that the notebook needs nothing beside it.
 * @param {Record<string, string>} files
 */
function dataCells(files) {
  const lines = Object.entries(files).map(
    ([name, base64]) => `Path(${JSON.stringify(name)}).write_bytes(b64decode(${JSON.stringify(base64)}));`,
  );
  const start =
    "# The data files that the cells below open.\nfrom base64 import b64decode\nfrom pathlib import Path\n";
  return lines.length ? [code([start, ...lines].join("\n"))] : [];
}
