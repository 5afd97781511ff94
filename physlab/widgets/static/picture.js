// A slider figure's picture and readouts, which come in one message.

function render(model, el) {
  const [picture, list] = [element("img"), element("dl")];
  const frame = element("div", picture);
  picture.alt = model.get("summary");
  frame.className = "physlab-picture";
  list.className = "physlab-readouts";
  el.append(frame, list);
  const show = () => {
    picture.src = `data:image/png;base64,${model.get("png")}`;
    writeReadouts(list, model.get("readouts"));
  };
  model.onChange(show);
  show();
}
