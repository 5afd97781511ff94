// Long work in Python. It goes on for as long as it is nudged, so this can show it and cancel it.

const UNSEEN_MS = 400; // shorter work shows nothing
const DECODER_MS = 4; // left to a browser's decoder before Python looks again

class Progress {
  label = element("span");
  bar = element("progress", { ariaLabel: "Progress" });

  constructor(home, send) {
    this.send = send;
    const cancel = element("button", { onclick: () => send({ id: null, action: "cancel" }) }, "Cancel");
    this.node = element("div", { className: "physlab-progress", hidden: true }, element("div", this.label, this.bar, cancel));
    home.append(this.node);
  }

  hear({ id, progress: [doing, share, isWaiting] }) {
    this.node.hidden = performance.now() - (this.since ??= performance.now()) < UNSEEN_MS;
    setText(this.label, doing);
    share === null ? this.bar.removeAttribute("value") : (this.bar.value = share);
    if (this.nudge && id !== this.nudge) return; // one at a time
    const nudge = { id: (this.nudge = String(Math.random())), action: "work" };
    // A hidden tab's timers are slowed to one a second, and its messages are not.
    isWaiting && !document.hidden ? setTimeout(() => this.send(nudge), DECODER_MS) : this.send(nudge);
  }

  end() {
    this.node.hidden = true;
    this.since = this.nudge = null;
  }
}
