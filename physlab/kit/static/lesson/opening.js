// Which version of a notebook opens, and in what form.

function mendOpening(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    const file = await get(path, options);
    if (options?.type !== "notebook" || !file.content?.cells) return file;
    const content = (await updateOf(file, contents).catch(() => null)) ?? file.content;
    return { ...file, content: withWholeTexts(content) };
  };
}

// A notebook's file has each text as a list of lines. A Jupyter server joins them, and JupyterLite does not.
function withWholeTexts(notebook) {
  for (const { outputs = [], attachments = {} } of notebook.cells) {
    for (const output of outputs) if (Array.isArray(output.text)) output.text = output.text.join("");
    for (const bundle of [...outputs.map((output) => output.data ?? {}), ...Object.values(attachments)]) {
      for (const [type, value] of Object.entries(bundle)) {
        if (Array.isArray(value) && !type.endsWith("json")) bundle[type] = value.join("");
      }
    }
  }
  return notebook;
}

// The first sites stored every lesson that was opened. JupyterLite's first checkpoint is the lesson as it was
// published then, so a copy that is still the same holds no work, and today's lesson can open in its place.
async function updateOf({ path, content }, contents) {
  const [first] = (await (await contents.defaultDrive.checkpoints).getItem(path)) ?? [];
  const wasPublished = first?.mimetype === "application/json"; // what a student saves has Jupyter's own type
  if (!wasPublished) return null;
  for (const output of first.content.cells.flatMap((cell) => cell.outputs ?? [])) {
    if (Array.isArray(output.text)) output.text = output.text.join(","); // as those sites stored printed lines
  }
  if (workIn(first.content) !== workIn(content)) return null;
  const response = await fetch(new URL(`files/${encodeURI(path)}`, SITE), { cache: "no-cache" });
  return response.ok ? response.json() : null;
}

// Equal for two notebooks that differ only in what Jupyter changes by opening one.
function workIn({ cells, metadata }) {
  const { kernelspec, language_info, orig_nbformat, ...ownMetadata } = metadata;
  const ownCells = cells.map(({ id, metadata: { trusted, ...metadata }, ...cell }) => ({ ...cell, metadata }));
  return JSON.stringify([ownCells, ownMetadata], (_, value) => {
    if (Array.isArray(value)) return value.every((line) => typeof line === "string") ? value.join("") : value;
    return value instanceof Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  });
}
