// The button that `share` gives.

export default {
  render({ model, el }) {
    const onclick = () => download(model.get("name"), model.get("text"));
    el.append(element("button", { className: "jupyter-button", style: "width: auto", onclick }, `Download ${model.get("name")}`));
  },
};
