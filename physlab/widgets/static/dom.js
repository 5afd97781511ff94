// Small helpers for the page.

const IS_SHARED = document.body.matches(".physlab-page");
const SILENT =
  `${IS_SHARED ? "Python" : "The kernel"} is not answering. If it is busy, this will carry on by itself, and a game's ` +
  "endless loop is stopped after 10 s. " +
  (IS_SHARED ? "Otherwise, reload this page." : "If it has stopped or restarted, run the notebook's cells again.");

// Calls back after three seconds with no answer. They are counted in beats, so that a page that stalls loses
// only one, and does not blame the kernel.
class Silence {
  constructor(fallen) {
    this.fallen = fallen;
  }

  expectAnswer() {
    let beats = 0;
    this.timer ??= setInterval(() => ++beats === 12 && (this.end(), this.fallen()), 250);
  }

  end() {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}

// Makes `parent` hold `count` children, and returns them.
function keepChildren(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make());
  return parent.children;
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function writeReadouts(list, readouts) {
  const tiles = keepChildren(list, readouts.length, () => element("div", element("dt"), element("dd")));
  readouts.forEach((pair, i) => pair.forEach((text, j) => setText(tiles[i].children[j], text)));
}
