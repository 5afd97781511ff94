// Buttons for a game's keys, on a screen that is touched.

const FACES = { left: "◀", up: "▲", down: "▼", right: "▶", space: "Space", enter: "Enter", shift: "Shift" };
const EVERY_KEY = [...Object.keys(FACES), ..."abcdefghijklmnopqrstuvwxyz0123456789"];

class Keypad {
  buttons = {};
  all = element("button", { tabIndex: -1, onclick: () => this.showAll() }, "More keys");

  constructor(el, stage, input) {
    Object.assign(this, { pad: el.querySelector(".physlab-keypad"), stage, input });
    el.addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && el.classList.add("physlab-touched"));
    this.pad.onmousedown = this.pad.oncontextmenu = (event) => event.preventDefault(); // the stage keeps the focus
  }

  showAll() {
    this.hasAll = !this.hasAll;
    setText(this.all, this.hasAll ? "Fewer keys" : "More keys");
    this.show(this.keys);
  }

  // Those that the game has asked about. One that goes through all the keys may want any.
  show(keys) {
    const usual = !keys ? [] : keys.names.length ? keys.names : EVERY_KEY.slice(0, 5);
    const names = keys?.any && this.hasAll ? EVERY_KEY : usual;
    this.keys = keys;
    if (String([keys?.any, names]) === this.shown) return;
    this.shown = String([keys?.any, names]);
    for (const name in this.buttons) if (!names.includes(name)) this.buttons[name].remove();
    for (const name of names) this.buttons[name] ??= this.button(name);
    // A button that is being held must stay on the page.
    for (const [i, name] of names.entries()) if (!this.buttons[name].isConnected) this.pad.insertBefore(this.buttons[name], this.pad.children[i]);
    keys?.any ? this.pad.append(this.all) : this.all.remove();
  }

  button(name) {
    const button = element("button", { tabIndex: -1, ariaLabel: `Key: ${name}` }, FACES[name] ?? name.toUpperCase());
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.stage.focus({ preventScroll: true });
      this.input.hold(name, true);
    };
    button.onlostpointercapture = () => this.input.hold(name, false);
    return button;
  }
}
