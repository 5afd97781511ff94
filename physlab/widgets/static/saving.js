// Keeps a view's saved picture and readouts, the two outputs after its own, up to date in the notebook's document.

const NOT_SAVED = "Save will not keep a picture of this view. For that, show it as a cell's own output.";

class Saving {
  note = element("div", { className: "physlab-message" });

  // Outside a notebook, as on the projector, there is no context, and nothing to save.
  constructor(view, context, viewId) {
    Object.assign(this, { view, context, viewId });
    view.el.append(this.note);
    const saveBegins = (_, state) => state === "started" && this.keepWhatIsOnTheScreen();
    context?.saveState?.connect(saveBegins);
    const arrival = new ResizeObserver(() => this.cover(true)); // the view joins the page some time after it is made
    arrival.observe(view.el);
    view.signal.onabort = () => {
      context?.saveState?.disconnect(saveBegins);
      arrival.disconnect();
      this.cover(false);
    };
  }

  // Hides the two outputs, which follow only a view that is an output of its own. A :has() rule could tell that too,
  // but it would slow every change on the page.
  cover(isLive) {
    const holder = this.view.el.parentElement;
    if (holder?.matches(".jp-OutputArea-output")) this.output = holder.parentElement;
    this.output?.classList.toggle("physlab-is-live", isLive);
  }

  // Python's picture, which it makes when the view comes to rest.
  async keep([picture, caption]) {
    if (!this.context?.model?.cells) return;
    this.keptUpTo = this.view.drawn;
    if (!picture["image/png"]) {
      while (!this.view.map) await new Promise((done) => this.view.el.addEventListener("drawn", done, { once: true }));
      await new Promise(requestAnimationFrame);
      Object.assign(picture, this.photograph());
    }
    setText(this.note, this.replace(() => [picture, caption]) ? "" : NOT_SAVED);
  }

  // A save does not wait for Python.
  keepWhatIsOnTheScreen() {
    const { frame, drawn } = this.view;
    if (!frame?.isTouched || drawn === this.keptUpTo) return;
    this.keptUpTo = drawn;
    const advice = (caption) => caption["text/html"].slice(caption["text/html"].indexOf('<p class="physlab-advice">'));
    const html = (caption) => `<div class="physlab-saved">${captionOf(frame)}${advice(caption)}`;
    this.replace(([picture, caption]) => [{ ...picture, ...this.photograph() }, { "text/html": html(caption) }]);
  }

  // `newer` gets the two outputs' data, and returns theirs. Returns whether the notebook has such outputs.
  replace(newer) {
    let isKept = false;
    for (const { outputs } of this.context.model.cells) {
      for (let i = 0; i + 2 < (outputs?.length ?? 0); i++) {
        const [own, ...kept] = [i, i + 1, i + 2].map((index) => outputs.get(index));
        if (own.data["application/vnd.jupyter.widget-view+json"]?.model_id !== this.viewId) continue;
        if (!String(kept[1].data["text/html"]).includes("physlab-saved")) continue;
        newer(kept.map(({ data }) => data)).forEach((data, n) => {
          if (Object.keys(data).some((type) => kept[n].data[type] !== data[type])) kept[n].setData({ data, metadata: {} });
        });
        isKept = true;
      }
    }
    return isKept;
  }

  // The view's canvases and captions as one picture, if it is on the page.
  photograph() {
    const { el } = this.view;
    const parts = [...el.querySelectorAll("canvas, figcaption")].map((node) => [node, node.getBoundingClientRect()]);
    const [[, stage], firstGraph] = parts;
    if (!stage.width) return {};
    const gap = Math.max((firstGraph?.[1].top ?? 0) - stage.bottom, 0); // on a phone the controls stand between
    for (const [, box] of firstGraph ? parts.slice(1) : []) box.y -= gap;
    const [width, height] = [["right", "left"], ["bottom", "top"]].map(([far, near]) => Math.max(...parts.map(([, box]) => box[far] - stage[near])));
    const pen = element("canvas", { width, height }).getContext("2d");
    const style = getComputedStyle(el);
    pen.fillStyle = style.getPropertyValue("--jp-layout-color0") || "white";
    pen.fillRect(0, 0, width, height);
    Object.assign(pen, { fillStyle: style.color, font: style.font, textBaseline: "top" });
    for (const [node, box] of parts) {
      if (node.width) pen.drawImage(node, box.left - stage.left, box.top - stage.top, box.width, box.height);
      else pen.fillText(node.textContent, box.left - stage.left, box.top - stage.top);
    }
    return { "image/png": pen.canvas.toDataURL().split(",")[1] };
  }
}

// As `Still` writes it in saved.py.
function captionOf({ aside, readouts, tables }) {
  const numbers = readouts.flatMap(([label, text]) => [element("code", `${label}: `, element("b", text)), " \u2003 "]);
  const table = ({ rows }) => element("table", ...rows.map((row) => element("tr", ...row.map((text) => element("td", text)))));
  const note = aside ? [element("p", element("code", aside))] : [];
  return element("div", ...note, element("p", ...numbers), ...tables.filter(({ more }) => !more).map(table)).innerHTML;
}
