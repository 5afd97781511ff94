// Sends Python a file that is chosen, or dropped on the view, a piece at a time.

const PIECE = 2000000; // Jupyter drops the connection on a message above 10 MB

function render(model, el) {
  const [input, bar] = [element("input"), element("progress")];
  input.type = "file";
  bar.hidden = true;
  bar.setAttribute("aria-label", "Loading");
  el.append(element("label", `${model.get("label")}: `, input), bar);
  let sending;

  const sendPiece = async () => {
    const { id, file, start } = sending;
    const bytes = await file.slice(start, start + PIECE).arrayBuffer().catch(() => null);
    if (id !== sending.id) return;
    Object.assign(bar, { hidden: false, max: file.size || 1, value: start });
    sending.start += PIECE;
    model.send({ id, name: file.name, size: file.size, start, unreadable: !bytes }, bytes ? [bytes] : []);
  };
  const send = (file) => {
    if (!file) return;
    sending = { id: Math.random(), file, start: 0 };
    sendPiece();
  };
  const answered = ({ id, more }) => {
    if (id !== sending?.id) return;
    if (more) return sendPiece();
    bar.hidden = true;
    input.value = ""; // so that a mended file of the same name can be chosen again
  };
  const dragged = (event) => {
    if (!el.closest(".physlab")?.contains(event.target) || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") send(event.dataTransfer.files[0]);
  };
  input.onchange = () => send(input.files[0]);
  model.onMessage(answered);
  for (const name of ["dragover", "drop"]) addEventListener(name, dragged, true);
  return () => {
    for (const name of ["dragover", "drop"]) removeEventListener(name, dragged, true);
  };
}
