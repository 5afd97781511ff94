// Keeps a view's saved picture and readouts, the two outputs after its own, up to date in the notebook's document.

const NOT_SAVED = "Save will not keep a picture of this view. For that, show it as a cell's own output.";

// Returns whether Save will keep them. Outside a notebook, as on the projector, there is nothing to save.
function keepInNotebook(notebook, viewId, bundles) {
  let isKept = !notebook?.cells;
  for (const { outputs } of notebook?.cells ?? []) {
    for (let i = 0; i + bundles.length < (outputs?.length ?? 0); i++) {
      if (outputs.get(i).data["application/vnd.jupyter.widget-view+json"]?.model_id !== viewId) continue;
      if (!String(outputs.get(i + bundles.length).data["text/html"]).includes("physlab-saved")) continue;
      bundles.forEach((data, n) => {
        const old = outputs.get(i + 1 + n);
        if (Object.keys(data).some((type) => old.data[type] !== data[type])) old.setData({ data, metadata: {} });
      });
      isKept = true;
    }
  }
  return isKept;
}
