// Asks Python for frames while the canvas is playing and in sight, and at no other time.

const FRAME_MS = 1000 / 60;
const MOST_IN_FLIGHT = 24;
const LEFT_ALONE_MS = 120000;
const BUTTONS = {
  fire: ["Fire", "f"], play: ["Play", "p"], step: ["Step", "s"], replay: ["Replay", "b"], reset: ["Reset", "r"],
  keep: ["Keep this trail", "k"], clear: ["Clear trails", "c"],
  back: ["◀ Frame", ","], on: ["Frame ▶", "."], undo: ["Undo", "u"], delete: ["Delete mark", "d"], cut: ["Delete later marks", "x"],
};
const KEY_NAMES = { ",": "comma", ".": "full stop" };
const REPEATING = ["step", "back", "on"]; // while their keys are held

class LiveView {
  playing = false;
  inSight = false;
  mayStart = false; // once the stage has been in sight as a whole, or the reader asks
  inFlight = new Map(); // request id -> when it was sent
  roundTrips = [];
  frames = []; // received and not yet drawn
  lastSent = -Infinity;
  lastTouched = performance.now();
  name = Math.random().toString(36).slice(2);
  count = 0;
  drawn = 0;
  note = "";
  silence = new Silence(() => this.giveUp());

  constructor(model, el) {
    Object.assign(this, { model, el });
    this.page = new Page(el, model.get("first"), () => this.repaint());
    const actions = model.get("buttons");
    this.page.find(".physlab-bar span").textContent = model.get("hint");
    for (const action of actions) {
      const button = element("button", BUTTONS[action][0]);
      button.className = `physlab-${action}`;
      button.onclick = () => {
        this.press(action);
        if (action !== "step" && (button.matches(":hover") || this.frame?.keys)) this.page.stage.focus({ preventScroll: true });
      };
      this.page.addButton(action, button);
    }
    this.input = new Input(this.page.stage, {
      arrowsMovePointer: model.get("arrows_move_pointer"),
      map: () => this.map,
      handles: () => this.frame?.handles ?? [],
      shortcut: (key) => {
        const action = this.shortcuts().find((name) => BUTTONS[name][1] === key);
        return action && ((repeats) => (!repeats || REPEATING.includes(action)) && this.press(action));
      },
      changed: (deliberate) => {
        this.lastTouched = performance.now();
        this.mayStart ||= deliberate;
        if (deliberate && !this.playing && !this.halted && model.get("autoplay")) this.press("play");
        if (!this.playing) this.ask();
        if (this.input.byKeyboard || this.ringShown || this.frame?.hasPhoto) this.repaint();
        else this.wake();
      },
    });
    this.describeKeys();
    this.keypad = new Keypad(el, this.page.stage, this.input);
    if (model.get("sound")) {
      this.sound = new Sound(el, model.get("sound") === "offered");
      this.page.addButton("mute", this.sound.button);
    }
    for (const name of ["focus", "blur"]) this.page.stage.addEventListener(name, () => this.play(this.playing, this.note));
    if (IS_SHARED) document.body.onkeydown = ({ target, key }) => void (target === document.body && key !== "Tab" && this.page.stage.focus());
    model.onMessage((frame, buffers) => this.receive(frame, buffers));
    this.restyled = (event) => {
      if (event.target.tagName !== "LINK") return; // a new theme's style sheet
      this.page.unfitted = true;
      this.repaint();
    };
    document.addEventListener("load", this.restyled, true);
    this.sight = new IntersectionObserver((entries) => this.see(entries.at(-1)), { threshold: [0, 0.5, 0.95] });
    this.sight.observe(this.page.stage);
    this.tabShown = () => (this.clockIsStale = true);
    document.addEventListener("visibilitychange", this.tabShown);
    this.play(model.get("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.request("look");
  }

  close() {
    this.inSight = false;
    this.page.observer.disconnect();
    this.sight.disconnect();
    document.removeEventListener("visibilitychange", this.tabShown);
    document.removeEventListener("load", this.restyled, true);
    this.silence.end();
  }

  // The buttons whose keys the game does not use.
  shortcuts() {
    const { names, any } = this.frame?.keys ?? { names: [] };
    return any ? [] : this.model.get("buttons").filter((action) => !names.includes(BUTTONS[action][1]));
  }

  describeKeys() {
    const { model, page } = this;
    const letter = (action) => KEY_NAMES[BUTTONS[action][1]] ?? BUTTONS[action][1].toUpperCase();
    const pointing = model.get("arrows_move_pointer") ? ["N: next handle", "arrows: move", "Space: hold"] : [];
    const parts = [...pointing, ...this.shortcuts().map((action) => `${letter(action)}: ${BUTTONS[action][0].toLowerCase()}`)];
    const keys = parts.length ? `Keys. ${parts.join(", ")}.` : "";
    if (keys === this.keysDescribed) return;
    this.keysDescribed = keys;
    page.stage.setAttribute("aria-label", `${model.get("summary")} ${model.get("hint")} ${keys}`);
    page.find(".physlab-extra span").textContent = keys;
    for (const action of model.get("buttons")) {
      page.find(`.physlab-${action}`).title = this.shortcuts().includes(action) ? `Key: ${letter(action)}` : "";
    }
  }

  // A game that reads keys must not run while they go elsewhere: in JupyterLab, D D deletes a cell.
  lacksKeys() {
    return Boolean(this.frame?.keys) && document.activeElement !== this.page.stage;
  }

  see({ isIntersecting, intersectionRatio }) {
    this.inSight = isIntersecting;
    this.mayStart ||= Boolean(this.map) && intersectionRatio >= 0.95;
    this.clockIsStale = true; // time spent out of sight does not count
    this.lastTouched = performance.now();
    this.repaint();
  }

  play(playing, note = "") {
    Object.assign(this, { playing, note, clockIsStale: true, lastTouched: performance.now() });
    const button = this.page.find(".physlab-play");
    if (button) button.textContent = playing ? "Pause" : "Play";
    this.repaint();
  }

  press(action) {
    const goesOn = action === "reset" && this.model.get("autoplay") && (this.playing || this.halted);
    const starts = action === "fire" || action === "replay" || (action === "play" && !this.playing);
    if (action !== "keep" && action !== "clear") this.play(starts || goesOn);
    this.halted = false;
    this.mayStart = true;
    this.pressedAt = this.count;
    this.request(action === "play" ? (starts ? "resume" : "pause") : action);
  }

  request(action) {
    const id = `${this.name}:${this.count++}`;
    this.lastSent = performance.now();
    this.inFlight.set(id, this.lastSent);
    this.silence.expectAnswer();
    const clock = (performance.timeOrigin + this.lastSent) / 1000;
    const pixels = this.pixels();
    this.toldPixels = String(pixels);
    this.model.send({ id, action, clock, pixels, ...this.input.take() });
  }

  giveUp() {
    this.silent = this.clockIsStale = true;
    this.inFlight.clear();
    this.page.say(SILENT);
    this.wake();
  }

  receive(frame, buffers) {
    const sent = this.inFlight.get(frame.id);
    if (sent !== undefined) {
      this.roundTrips = [...this.roundTrips.slice(-120), performance.now() - sent];
      // Replies come in order, so any older request is lost.
      for (const [id, time] of this.inFlight) if (time <= sent) this.inFlight.delete(id);
    }
    this.silence.end();
    if (this.inFlight.size) this.silence.expectAnswer();
    this.silent = false;
    // A reply from before the last press of a button knows nothing of that press.
    const [name, count] = frame.id?.split(":") ?? [];
    if (name !== this.name || !(Number(count) < this.pressedAt)) {
      if (frame.halted && this.playing) this.play(false);
      else if (this.halted && !frame.halted && this.model.get("autoplay")) this.play(true);
      this.halted = frame.halted;
    }
    this.isNew ||= frame.isNew && name === this.name;
    if (name === this.name) frame.sounds.forEach((sound) => this.sound?.play(sound));
    if (buffers[1]) this.develop(buffers[1]);
    // A short queue smooths replies that arrive in bunches, without adding a lag that can be felt.
    this.frames = [...(this.playing ? this.frames.slice(-2) : []), [frame, buffers[0]]];
    if (!this.playing || !this.frame) this.draw();
    this.wake();
  }

  // The shapes wait for their photo, so that a mark is never seen on the wrong frame.
  async develop(jpeg) {
    const job = (this.developing = createImageBitmap(new Blob([jpeg], { type: "image/jpeg" })));
    const photo = await job.catch(() => null);
    if (job !== this.developing) return photo?.close();
    this.photo?.close();
    Object.assign(this, { photo, developing: null });
    this.draw();
  }

  repaint() {
    this.stale = true;
    this.wake();
  }

  wake() {
    if (!this.inSight || this.awake) return;
    this.awake = true;
    requestAnimationFrame(() => {
      this.awake = false;
      if (!this.inSight) return;
      if (this.frames.length || this.stale) this.draw();
      this.ask();
      if ((this.playing && !this.lacksKeys()) || this.frames.length || this.stale || this.hasNews()) this.wake();
    });
  }

  pixels() {
    return this.map ? [this.map.across, this.map.up, this.page.font] : null;
  }

  hasNews() {
    return this.input.waiting || String(this.pixels()) !== this.toldPixels;
  }

  ask() {
    const now = performance.now();
    if (this.playing && now - this.lastTouched > LEFT_ALONE_MS) {
      this.play(false, "Paused, since it was left alone. Press Play to go on.");
    }
    // Enough requests in flight to cover the round trip. The quickest recent one leaves out queueing,
    // which more requests would only make worse.
    const roundTrip = this.roundTrips.length ? Math.min(...this.roundTrips) : 0;
    const room = this.silent ? 1 : Math.min(Math.ceil(roundTrip / FRAME_MS) + (this.playing ? 3 : 0) || 1, MOST_IN_FLIGHT);
    const pace = Math.max(FRAME_MS / 2, roundTrip / MOST_IN_FLIGHT);
    if (this.inFlight.size >= room || now - this.lastSent < pace) return;
    if (this.playing && this.mayStart && !this.lacksKeys()) {
      this.request(this.clockIsStale ? "sync" : "advance");
      this.clockIsStale = false;
    } else if (this.hasNews()) {
      this.request("look");
    }
  }

  draw() {
    if (this.developing) return;
    this.stale = false;
    if (this.frames.length) {
      const [frame, numbers] = this.frames.shift();
      Object.assign(this, { frame, panels: unpack(frame, numbers), unwritten: true });
      this.drawn++;
    }
    if (!this.frame) return;
    this.describeKeys();
    this.keypad.show(this.frame.keys);
    this.page.find(".physlab-veil").hidden = !(this.playing && this.lacksKeys());
    this.ringShown = this.input.byKeyboard && this.input.pointer;
    const photo = this.frame.hasPhoto && this.photo;
    const map = this.page.paint(this.frame, this.panels, { ring: this.ringShown, photo, lens: photo && this.input.pointer });
    this.stale = !map || this.page.unfitted; // JupyterLab hides the page for a moment when the theme changes
    if (map && !this.map) {
      this.sight.disconnect(); // only now has the stage its size, so look again
      this.sight.observe(this.page.stage);
    }
    this.el.map = this.map = map ?? this.map;
    // Nobody can read sixty numbers a second, and each change makes the page lay itself out again.
    if (this.unwritten && (!this.playing || !this.mayStart || this.lacksKeys() || this.drawn % 6 === 1)) {
      this.page.write(this.frame);
      this.unwritten = false;
    }
    if (this.isNew && map) {
      this.isNew = false;
      this.page.showIfJustRun();
    }
    this.page.say(this.silent ? SILENT : this.note || this.frame.message);
    this.el.frames = this.drawn;
    this.el.dispatchEvent(new Event("drawn"));
  }
}

function render(model, el) {
  const view = new LiveView(model, el);
  return () => view.close();
}
