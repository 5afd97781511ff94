// Asks Python for frames while the canvas is playing and in sight, and at no other time.

const FRAME_MS = 1000 / 60;
const MOST_IN_FLIGHT = 24;
const SILENCE_MS = 3000;
const LEFT_ALONE_MS = 120000;
const SILENT =
  "The kernel is not answering. If it is busy, this will carry on by itself. " +
  "If it has stopped or restarted, run the notebook's cells again.";

const MARKUP = `
  <div class="physlab-panels">
    <div class="physlab-stage"><figure><figcaption></figcaption>
      <canvas tabindex="0" role="application" data-lm-suppress-shortcuts="true"></canvas></figure></div>
  </div>
  <div class="physlab-message" role="status"></div>
  <div class="physlab-bar">
    <button title="Key: P">Play</button><button title="Key: S">Step</button><button title="Key: R">Reset</button>
    <span></span>
  </div>
  <dl class="physlab-readouts"></dl>
  <div class="physlab-table"><table></table></div>`;

class LiveView {
  playing = false;
  inSight = false;
  needsPlayMessage = false;
  inFlight = new Map(); // request id -> when it was sent
  roundTrips = [];
  frames = []; // received and not yet drawn
  lastSent = -Infinity;
  lastTouched = performance.now();
  name = Math.random().toString(36).slice(2);
  count = 0;
  drawn = 0;

  constructor(model, el) {
    Object.assign(this, { model, el });
    el.classList.add("physlab-live");
    el.innerHTML = MARKUP;
    this.find = (selector) => el.querySelector(selector);
    this.stage = this.find("canvas");
    this.stage.setAttribute("aria-label", `${model.get("summary")} ${model.get("hint")} P plays, S steps, R resets.`);
    this.find(".physlab-bar span").textContent = model.get("hint");
    const actions = { p: () => this.play(!this.playing), s: () => this.act("step"), r: () => this.act("reset") };
    el.querySelectorAll("button").forEach((button, i) => (button.onclick = Object.values(actions)[i]));
    this.input = new Input(this.stage, {
      arrowsMovePointer: model.get("arrows_move_pointer"),
      limits: () => this.panels?.[0].limits ?? [0, 0, 1, 1],
      shortcut: (key) => key in actions && (actions[key](), true),
      changed: (deliberate) => {
        this.lastTouched = performance.now();
        if (deliberate && !this.playing && model.get("autoplay")) this.play(true);
        this.repaint();
      },
    });
    this.receive = this.receive.bind(this);
    model.on("msg:custom", this.receive);
    this.restyled = (event) => event.target.tagName === "LINK" && this.repaint(); // a new theme's style sheet
    document.addEventListener("load", this.restyled, true);
    this.sizes = new ResizeObserver(() => this.repaint());
    this.sizes.observe(el);
    this.sight = new IntersectionObserver((entries) => this.see(entries.at(-1).isIntersecting));
    this.sight.observe(this.stage);
    this.tabShown = () => (this.needsPlayMessage = true);
    document.addEventListener("visibilitychange", this.tabShown);
    this.play(model.get("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.request("look");
  }

  close() {
    this.inSight = false;
    this.model.off("msg:custom", this.receive);
    this.sizes.disconnect();
    this.sight.disconnect();
    document.removeEventListener("visibilitychange", this.tabShown);
    document.removeEventListener("load", this.restyled, true);
    clearTimeout(this.watchdog);
  }

  see(inSight) {
    this.inSight = inSight;
    this.needsPlayMessage = true; // time spent out of sight does not count
    this.lastTouched = performance.now();
    this.repaint();
  }

  play(playing, message = "") {
    this.playing = this.needsPlayMessage = playing;
    this.lastTouched = performance.now();
    this.find("button").textContent = playing ? "Pause" : "Play";
    this.say(message);
    this.repaint();
  }

  act(action) {
    this.play(action === "reset" && this.playing);
    this.request(action);
  }

  say(message) {
    setText(this.find(".physlab-message"), message);
  }

  request(action) {
    const id = `${this.name}:${this.count++}`;
    this.lastSent = performance.now();
    this.inFlight.set(id, this.lastSent);
    this.watchdog ??= setTimeout(() => this.giveUp(), SILENCE_MS);
    const clock = (performance.timeOrigin + this.lastSent) / 1000;
    try {
      this.model.send({ id, action, clock, ...this.input.take() });
    } catch {
      // A dead kernel refuses the message; the watchdog says so.
    }
  }

  giveUp() {
    this.watchdog = undefined;
    this.silent = this.needsPlayMessage = true;
    this.inFlight.clear();
    this.say(SILENT);
    this.wake();
  }

  receive(frame, buffers) {
    const sent = this.inFlight.get(frame.id);
    if (sent !== undefined) {
      this.roundTrips = [...this.roundTrips.slice(-120), performance.now() - sent];
      // Replies come in order, so any older request is lost.
      for (const [id, time] of this.inFlight) if (time <= sent) this.inFlight.delete(id);
    }
    clearTimeout(this.watchdog);
    this.watchdog = this.inFlight.size ? setTimeout(() => this.giveUp(), SILENCE_MS) : undefined;
    if (this.silent) this.say("");
    this.silent = false;
    if (frame.failure && !this.inFlight.size) this.play(false, frame.failure);
    this.failed = Boolean(frame.failure);
    // A short queue smooths replies that arrive in bunches, without adding a lag that can be felt.
    this.frames = [...this.frames.slice(-2), [frame, buffers[0]]];
    if (this.panels) this.wake();
    else this.draw();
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
      this.ask();
      if (this.frames.length || this.stale) this.draw();
      if (this.playing || this.frames.length || this.stale || this.input.waiting) this.wake();
    });
  }

  ask() {
    const now = performance.now();
    if (this.playing && now - this.lastTouched > LEFT_ALONE_MS) {
      this.play(false, this.silent ? SILENT : "Paused, since it was left alone. Press Play to go on.");
    }
    // Enough requests in flight to cover the round trip. The quickest recent one leaves out queueing,
    // which more requests would only make worse.
    const roundTrip = this.roundTrips.length ? Math.min(...this.roundTrips) : 0;
    const room = this.silent || this.failed ? 1 : Math.min(Math.ceil(roundTrip / FRAME_MS) + 3, MOST_IN_FLIGHT);
    const pace = Math.max(FRAME_MS / 2, roundTrip / MOST_IN_FLIGHT);
    if (this.inFlight.size >= room || now - this.lastSent < pace) return;
    if (this.playing) {
      this.request(this.needsPlayMessage ? "play" : "advance");
      this.needsPlayMessage = false;
    } else if (this.input.waiting) {
      this.request("look");
    }
  }

  draw() {
    this.stale = false;
    if (this.frames.length) {
      const [frame, numbers] = this.frames.shift();
      this.panels = unpack(frame, numbers);
      this.pendingNumbers = frame;
      this.el.dataset.frames = ++this.drawn;
    }
    if (!this.panels) return;
    if (this.panels.length > 1 && !this.side) {
      this.side = this.find(".physlab-panels").appendChild(element("div"));
      this.side.className = "physlab-side";
    }
    const figure = () => element("figure", element("figcaption"), element("canvas"));
    const figures = [this.stage.parentNode, ...(this.side ? keepChildren(this.side, this.panels.length - 1, figure) : [])];
    const widths = figures.map((node) => node.clientWidth);
    this.stale = !widths[0]; // JupyterLab hides the page for a moment when the theme changes
    const ink = getComputedStyle(this.el).color;
    this.panels.forEach((panel, i) => {
      setText(figures[i].firstElementChild, panel.caption);
      if (widths[i]) paintPanel(figures[i].lastElementChild, widths[i], panel, ink, i ? null : this.input.pointer);
    });
    // Nobody can read sixty numbers a second, and each change makes the page lay itself out again.
    if (this.pendingNumbers && (!this.playing || this.drawn % 6 === 1)) {
      writeNumbers(this.find("dl"), this.find("table"), this.pendingNumbers);
      this.pendingNumbers = null;
    }
  }
}

export default {
  render({ model, el }) {
    const view = new LiveView(model, el);
    return () => view.close();
  },
};
