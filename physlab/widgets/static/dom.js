// Small helpers for the page.

const SILENCE_MS = 3000;
const SILENT =
  "The kernel is not answering. If it is busy, this will carry on by itself; to stop an endless loop, " +
  "press Interrupt (■). If it has stopped or restarted, run the notebook's cells again.";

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
