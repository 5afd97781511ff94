// A button that saves a table from Python.

function render(model, el) {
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
  const enable = () => (button.disabled = Boolean(model.get("disabled")));
  enable();
  model.onChange(enable);
  model.onMessage(save);
  el.append(button);
}
