// Files from the reader's own computer.

const PIECE = 2000000; // Jupyter drops the connection on a message above 10 MB

// Sends Python a file that is chosen, pasted or dropped on the view, a piece at a time.
class Upload {
  input = element("input", { type: "file" });
  bar = element("progress", { hidden: true, ariaLabel: "Loading" });
  addresses = new Map(); // of files that stay put, by the request that has yet to be answered

  constructor(el, { label, accept, note, takes_pasted_text, stays_put }, request, signal) {
    Object.assign(this, { request, staysPut: stays_put });
    this.input.accept = accept;
    const home = el.querySelector(".physlab-sources");
    home.append(element("label", `${label}: `, this.input), this.bar);
    // Some phones' choosers offer the camera too, and others only the library.
    if (accept === "video/*" && matchMedia("(pointer: coarse)").matches) {
      const camera = element("input", { type: "file", accept, onchange: () => this.send(camera.files[0]) });
      camera.setAttribute("capture", "environment");
      home.append(element("button", { onclick: () => camera.click() }, "Film now"));
    }
    if (note) home.append(element("small", note));
    this.input.onchange = () => this.send(this.input.files[0]);
    if (takes_pasted_text) {
      const text = element("textarea", { rows: 1, ariaLabel: "Paste a table", placeholder: "Or paste a table here" });
      home.append(text, element("button", { onclick: () => this.send(new File([text.value], "pasted text")) }, "Read pasted text"));
    }
    const dragged = (event) => {
      if (!el.contains(event.target) || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") this.send(event.dataTransfer.files[0]);
    };
    for (const name of ["dragover", "drop"]) addEventListener(name, dragged, { capture: true, signal });
  }

  send(file) {
    if (!file) return;
    this.sending = { id: Math.random(), file, start: 0 };
    if (!this.staysPut) return this.sendPiece();
    const piece = { id: this.sending.id, name: file.name, size: file.size, start: 0, address: URL.createObjectURL(file) };
    this.sending.request = this.request("upload", { piece });
    this.addresses.set(this.sending.request, piece.address);
  }

  async sendPiece() {
    const { id, file, start } = this.sending;
    const bytes = await file.slice(start, start + PIECE).arrayBuffer().catch(() => null);
    if (id !== this.sending.id) return;
    Object.assign(this.bar, { hidden: false, max: file.size || 1, value: start });
    const piece = { id, name: file.name, size: file.size, start, unreadable: !bytes };
    this.sending.start += PIECE;
    this.sending.request = this.request("upload", { piece }, bytes ? [bytes] : []);
  }

  hear({ id, wantsMore }) {
    if (this.addresses.has(id)) URL.revokeObjectURL(this.addresses.get(id));
    this.addresses.delete(id);
    if (!id || id !== this.sending?.request) return;
    if (wantsMore) return this.sendPiece();
    this.bar.hidden = true;
    this.input.value = ""; // so that a mended file of the same name can be chosen again
  }
}
