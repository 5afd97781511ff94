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

// The first of `children` may instead be the element's properties.
function element(tag, ...children) {
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const node = change(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Leaves alone what is right already. Older browsers know ARIA only as attributes.
function change(node, properties) {
  for (const [name, value] of Object.entries(properties)) {
    const attribute = name.startsWith("aria") && `aria-${name.slice(4).toLowerCase()}`;
    if (attribute && node.getAttribute(attribute) !== String(value)) node.setAttribute(attribute, value);
    else if (!attribute && node[name] !== value) node[name] = value;
  }
  return node;
}

// A new node would make the browser match all of the page's :has() rules again.
function setText(node, text) {
  if (node.textContent === text) return;
  if (text && node.firstChild) node.firstChild.data = text;
  else node.textContent = text;
}

// The text of each cell in the notebook of a widget's model. On the projector there is none.
function cellsAround(model) {
  const cells = model.widget_manager.context?.model?.cells;
  return cells && [...cells].map((cell) => cell.sharedModel.getSource());
}
