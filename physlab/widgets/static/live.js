// A view. It asks Python for frames while it is playing and in sight, and otherwise only when it is used.

const FRAME_MS = 1000 / 60;
const MOST_IN_FLIGHT = 24;
const LEFT_ALONE_MS = 120000;
const KEY_NAMES = { ",": "comma", ".": "full stop" };

class LiveView {
  layout = { buttons: [] }; // until the first frame
  playing = false;
  inSight = false;
  mayStart = false; // once the stage has been in sight as a whole, or the reader asks
  isDeliberate = false; // has the reader done more than look?
  inFlight = new Map(); // request id -> when it was sent
  calls = new Map(); // request id -> what awaits its answer
  roundTrips = [];
  frames = []; // received and not yet drawn
  lastSent = -Infinity;
  lastTouched = performance.now();
  name = Math.random().toString(36).slice(2);
  count = 0;
  drawn = 0;
  note = "";
  silence = new Silence(() => this.giveUp());
  ending = new AbortController();
  signal = this.ending.signal;

  // `send` takes a request to Python, whose frames must be given to `receive`.
  constructor(el, send) {
    Object.assign(this, { el, send });
    const { signal } = this;
    const page = (this.page = new Page(el, () => this.repaint(), (table) => this.request("csv", { table })));
    this.controls = new Controls(el, page.controls, () => {
      Object.assign(this, { lastTouched: performance.now(), isDeliberate: true });
      this.ask();
    });
    this.input = new Input(page.stage, {
      readsKeys: () => this.layout.readsKeys || this.frame?.keys,
      map: () => this.map,
      handles: () => this.frame?.handles ?? [],
      shortcut: (key) => {
        const button = this.shortcuts().find((each) => each.key === key);
        return button && ((repeats) => (!repeats || button.repeats) && this.press(button));
      },
      changed: (deliberate) => this.inputChanged(deliberate),
    });
    this.progress = new Progress(page.stage.parentNode, send);
    this.keypad = new Keypad(el, page.stage, this.input);
    for (const name of ["focus", "blur"]) page.stage.addEventListener(name, () => this.play(this.playing, this.note));
    if (IS_SHARED) document.body.onkeydown = ({ target, key }) => void (target === document.body && key !== "Tab" && page.stage.focus());
    const restyled = (event) => {
      if (event.target.tagName !== "LINK") return; // a new theme's style sheet
      page.unfitted = true;
      this.repaint();
    };
    document.addEventListener("load", restyled, { capture: true, signal });
    document.addEventListener("visibilitychange", () => (this.clockIsStale = true), { signal });
    this.sight = new IntersectionObserver((entries) => this.see(entries.at(-1)), { threshold: [0, 0.5, 0.95] });
    this.sight.observe(page.stage);
    this.request("look");
  }

  close() {
    this.inSight = false;
    this.page.observer.disconnect();
    this.sight.disconnect();
    this.ending.abort();
    this.silence.end();
  }

  // Adds what stays the same from the first frame on.
  build({ buttons, hint, upload, autoplay, isGame }) {
    const { page } = this;
    this.buttons = buttons.map((button) => {
      const node = element("button", { className: `physlab-${button.action}` }, button.label);
      node.onclick = () => this.press(button);
      if (!button.repeats) this.leaveKeysWithStage(node);
      page.buttons[Number(button.more)].append(node);
      return { ...button, node };
    });
    setText(page.find(".physlab-hint"), hint);
    this.sound = new Sound(this.el, autoplay);
    if (isGame) page.buttons[0].append(element("button", { onclick: () => shareGame(this) }, "Share"));
    page.buttons[0].append(this.sound.button);
    this.leaveKeysWithStage(this.sound.button);
    this.upload = upload && new Upload(this.el, upload, (...request) => this.request(...request), this.signal);
    this.play(autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  leaveKeysWithStage(button) {
    button.onmousedown = (event) => event.preventDefault(); // even a moment without the focus lets go of held keys
    button.addEventListener("click", () => {
      if (button.matches(":hover") || this.frame?.keys) this.page.stage.focus({ preventScroll: true });
    });
  }

  inputChanged(deliberate) {
    this.lastTouched = performance.now();
    this.mayStart ||= deliberate;
    this.isDeliberate ||= deliberate;
    if (deliberate) this.controls.commit();
    if (deliberate && !this.playing && !this.halted && this.layout.autoplay) this.play(true);
    if (!this.playing) this.ask();
    if (this.input.byKeyboard || this.ringShown || this.frame?.hasPhoto) this.repaint();
    else this.wake();
  }

  // The buttons whose keys the game does not use.
  shortcuts() {
    const { names, any } = this.frame?.keys ?? { names: [] };
    return any ? [] : (this.buttons ?? []).filter(({ key }) => key && !names.includes(key));
  }

  describeKeys() {
    const { layout, page } = this;
    const letter = ({ key }) => KEY_NAMES[key] ?? key.toUpperCase();
    const pointing = layout.readsKeys || this.frame.keys ? [] : ["N: next handle", "arrows: move", "Space: hold"];
    const parts = [...pointing, ...this.shortcuts().map((button) => `${letter(button)}: ${button.label.toLowerCase()}`)];
    const keys = parts.length ? `Keys. ${parts.join(", ")}.` : "";
    if (keys === this.keysDescribed) return;
    this.keysDescribed = keys;
    page.stage.setAttribute("aria-label", `${layout.summary} ${layout.hint} ${keys}`);
    setText(page.find(".physlab-keys"), keys);
    for (const button of this.buttons) button.node.title = this.shortcuts().includes(button) ? `Key: ${letter(button)}` : "";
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
    const button = this.page.find(".physlab-resume");
    if (button) setText(button, playing ? "Pause" : "Play");
    this.repaint();
  }

  press({ action, clock, restarts, asks }) {
    if (asks && !confirm(asks)) return;
    this.controls.commit();
    this.mayStart = this.isDeliberate = true;
    if (action === "resume" && this.playing) {
      this.play(false);
      return this.request("sync");
    }
    if (clock || restarts) {
      this.play(clock ? clock === "play" : this.layout.autoplay && (this.playing || this.halted));
      Object.assign(this, { halted: false, pressedAt: this.count });
    }
    this.request("press", { button: this.buttons.findIndex((button) => button.action === action) });
  }

  request(action, details = {}, buffers = undefined) {
    const id = `${this.name}:${this.count}`;
    this.lastSent = performance.now();
    this.inFlight.set(id, this.lastSent);
    this.silence.expectAnswer();
    const clock = (performance.timeOrigin + this.lastSent) / 1000;
    const [pixels, sets, deliberate] = [this.pixels(), this.controls.take(this.count++), this.isDeliberate || action === "upload"];
    this.toldPixels = String(pixels);
    this.send({ id, action, clock, pixels, sets, deliberate, ...this.input.take(), ...details }, buffers);
    return id;
  }

  // Asks one of the view's services, and resolves to what that gives. Meanwhile the view is paused.
  call(action, details) {
    this.controls.commit();
    if (this.playing) this.play(false);
    return new Promise((done) => this.calls.set(this.request(action, details), done));
  }

  giveUp() {
    this.silent = this.clockIsStale = true;
    this.inFlight.clear();
    this.progress.end();
    this.el.classList.add("physlab-silent");
    this.page.say(SILENT);
    this.wake();
  }

  receive(frame, buffers) {
    if (frame.progress) {
      this.noteAnswer(null);
      return this.progress.hear(frame);
    }
    this.progress.end();
    if (!frame.layout && !this.buttons) return; // it is for another page, and this one's first is on its way
    const [name, count] = frame.id?.split(":") ?? [];
    const answered = name === this.name ? Number(count) : -1;
    this.noteAnswer(frame.id);
    this.layout = frame.layout ?? this.layout;
    if (!this.buttons) this.build(this.layout);
    this.controls.hear(frame.layout?.controls, answered);
    this.upload?.hear(frame);
    this.calls.get(frame.id)?.(frame.given);
    this.calls.delete(frame.id);
    // A reply from before the last press of a button knows nothing of that press.
    if (answered < 0 || !(answered < this.pressedAt)) {
      if (frame.halted && this.playing) this.play(false);
      else if (this.halted && !frame.halted && this.layout.autoplay) this.play(true);
      this.halted = frame.halted;
    }
    if (answered >= 0) {
      this.isNew ||= frame.isNew;
      frame.sounds.forEach((sound) => this.sound.play(sound));
      if (frame.download) download(...frame.download);
    }
    if (buffers[1]) this.develop(buffers[1]);
    // A short queue smooths replies that arrive in bunches, without adding a lag that can be felt.
    const isQueued = this.playing && this.inSight && this.frame;
    this.frames = [...(isQueued ? this.frames.slice(-2) : []), [frame, buffers[0]]];
    if (!isQueued) {
      this.ask(); // first, so that Python works while the page paints
      this.draw();
    }
    this.wake();
  }

  noteAnswer(id) {
    const sent = this.inFlight.get(id);
    if (sent !== undefined) {
      this.roundTrips = [...this.roundTrips.slice(-120), performance.now() - sent];
      // Replies come in order, so any older request is lost.
      for (const [older, time] of this.inFlight) if (time <= sent) this.inFlight.delete(older);
    }
    this.silence.end();
    if (this.inFlight.size) this.silence.expectAnswer();
    if (this.silent) this.el.classList.remove("physlab-silent");
    this.silent = false;
  }

  // The shapes wait for their photo, so that a mark is never seen on the wrong frame.
  async develop(file) {
    const job = (this.developing = createImageBitmap(new Blob([file])));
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
    return this.input.waiting || this.controls.waiting || String(this.pixels()) !== this.toldPixels;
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
    const isRunning = this.playing && this.mayStart && this.inSight && !this.lacksKeys();
    if (this.inFlight.size >= room || (isRunning && now - this.lastSent < pace)) return;
    if (isRunning) {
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
    // Nobody can read sixty numbers a second, and each change makes the page lay itself out again.
    if (this.unwritten && (!this.playing || !this.mayStart || this.lacksKeys() || this.drawn % 6 === 1)) {
      this.page.write(this.frame);
      this.unwritten = false;
    }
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
    if (this.isNew && map) {
      this.isNew = false;
      this.page.showIfJustRun();
    }
    this.page.say(this.silent ? SILENT : this.note || this.frame.message);
    this.el.frames = this.drawn;
    this.el.dispatchEvent(new Event("drawn"));
  }
}
