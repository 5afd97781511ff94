// A button that saves a table from Python, or an input that sends a file to it.

const PIECE = 1000000; // Jupyter drops the connection on a message above 10 MB

function download(model, el) {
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

function upload(model, el) {
  const label = document.createElement("label");
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    const bytes = size > model.get("most_bytes") ? new ArrayBuffer(0) : await file.arrayBuffer();
    let start = 0;
    do {
      const last = start + PIECE >= bytes.byteLength;
      model.send({ name, size, start, last }, undefined, [bytes.slice(start, start + PIECE)]);
    } while ((start += PIECE) < bytes.byteLength);
    input.value = ""; // so that a mended file of the same name can be chosen again
  };
  label.append("Choose a file: ", input);
  el.append(label);
}

export default { render: ({ model, el }) => (model.get("most_bytes") ? upload : download)(model, el) };
