// A button that saves a file from Python.

function render(model, el) {
  const button = document.createElement("button");
  button.className = "jupyter-button";
  button.textContent = model.get("label");
  const id = Math.random();
  button.onclick = () => model.send({ id });
  const save = (reply) => {
    if (reply.id !== id || !reply.file) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([reply.file[1]], { type: `text/${reply.file[0].split(".").pop()}` }));
    link.download = reply.file[0];
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };
  const enable = () => (button.disabled = Boolean(model.get("disabled")));
  enable();
  model.onChange(enable);
  model.onMessage(save);
  el.append(button);
}
