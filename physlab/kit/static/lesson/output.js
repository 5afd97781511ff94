// Passes on what a cell prints or displays at a pace that the page can draw, so that Stop can still be pressed.

const BATCH_MS = 100;
const ROOM = 100000; // for one run of a cell, in characters
const [LINE_COST, DISPLAY_COST] = [40, 500];
const LAST_KEPT = 40; // messages, once the room is used up
const TOO_MUCH = "\n[That is too much to show, so some is left out here.]\n";

class OutputValve {
  held = [];
  run = "";
  room = ROOM;
  timer = null;

  constructor(deliver) {
    this.deliver = deliver;
  }

  // Returns whether it took the worker's message. What it held goes out before any that it does not take.
  take(message) {
    if (!["stream", "display_data", "clear_output"].includes(message?.type)) {
      this.release();
      return false;
    }
    if (message.parentHeader?.msg_id !== this.run) {
      this.release();
      [this.run, this.room] = [message.parentHeader?.msg_id, ROOM];
    }
    if (message.type === "clear_output") [this.held, this.room] = [[], ROOM];
    this.room > 0 ? this.hold(message) : this.holdOnlyTheLast(message);
    return true;
  }

  hold(message) {
    const text = message.bundle.text;
    if (text?.length > this.room) message.bundle.text = text.slice(0, this.room);
    this.room -= text === undefined ? DISPLAY_COST : text.length + LINE_COST * (text.split("\n").length - 1);
    this.held.push(message);
    this.timer ??= setTimeout(() => this.release(), BATCH_MS);
    if (this.room > 0) return;
    this.held.push({ ...message, type: "stream", bundle: { name: "stderr", text: TOO_MUCH } });
    this.release();
  }

  // They are shown when the cell ends or falls quiet, since a result or a verdict comes last.
  holdOnlyTheLast(message) {
    message.bundle.text &&= message.bundle.text.slice(-ROOM / LAST_KEPT);
    if (this.held.push(message) > LAST_KEPT) this.held.shift();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.release(), 5 * BATCH_MS);
  }

  release() {
    clearTimeout(this.timer);
    this.timer = null;
    const merged = [];
    for (const message of this.held.splice(0)) {
      const last = merged.at(-1);
      if (message.type === "stream" && last?.bundle.name === message.bundle.name) last.bundle.text += message.bundle.text;
      else merged.push(message);
    }
    merged.forEach(this.deliver);
  }
}
