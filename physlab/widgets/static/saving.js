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

// The view's canvases and captions as one picture in base64, once they have been painted.
async function photograph(view) {
  while (!view.querySelector(".physlab-live")?.map) await new Promise((done) => view.addEventListener("drawn", done, { capture: true, once: true }));
  await new Promise(requestAnimationFrame);
  const parts = [...view.querySelectorAll(".physlab-panels :is(canvas, figcaption)")].map((node) => [node, node.getBoundingClientRect()]);
  const [left, top] = [parts[0][1].left, parts[0][1].top];
  const [width, height] = [["right", left], ["bottom", top]].map(([edge, from]) => Math.max(...parts.map(([, box]) => box[edge] - from), 1));
  const pen = Object.assign(element("canvas"), { width, height }).getContext("2d");
  const { color, font } = getComputedStyle(view.querySelector(".physlab-live"));
  pen.fillStyle = getComputedStyle(view).getPropertyValue("--jp-layout-color0") || "white";
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: color, font, textBaseline: "top" });
  for (const [node, box] of parts) {
    if (node.width) pen.drawImage(node, box.left - left, box.top - top, box.width, box.height);
    else pen.fillText(node.textContent, box.left - left, box.top - top);
  }
  return pen.canvas.toDataURL().split(",")[1];
}
