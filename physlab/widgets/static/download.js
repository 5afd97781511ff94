// The button that `share` gives.

export default {
  render({ model, el }) {
    const said = element("pre");
    let isWaiting = false; // the same widget may be shown twice
    const onclick = () => {
      isWaiting = true;
      setText(said, "Making it. If nothing comes, run this cell again.");
      model.send({ cells: cellsAround(model) });
    };
    model.on("msg:custom", ({ text, refusal }) => {
      if (isWaiting && text) download(model.get("name"), text);
      isWaiting = false;
      setText(said, refusal ? `This cannot be shared yet: ${refusal}` : "");
    });
    el.append(element("button", { className: "jupyter-button", style: "width: auto", onclick }, `Download ${model.get("name")}`), said);
  },
};
