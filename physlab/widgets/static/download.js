// A button that saves a table from Python.

function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "jupyter-button";
  button.textContent = "Download CSV";
  const id = Math.random();
  button.onclick = () => model.send({ id });
  const save = (reply) => {
    if (reply.id !== id || !reply.file) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([reply.file[1]], { type: "text/csv" }));
    link.download = reply.file[0];
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };
  const enable = () => (button.disabled = model.get("disabled"));
  enable();
  model.on("change:disabled", enable);
  model.on("msg:custom", save);
  el.append(button);
  return () => model.off("msg:custom", save);
}

export default { render };
