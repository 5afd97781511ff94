// Draws the shapes of scene.py on a canvas. No physics lives here.

const GRAPH_ASPECT = 1.7;
const FONT_SIZE = 13;

function roundTicks(low, high) {
  const rough = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const ticks = [];
  for (let n = Math.ceil(low / step); n * step <= high && ticks.length < 12; n++) {
    ticks.push(Number((n * step).toPrecision(6)));
  }
  return ticks;
}

function paintAxes(pen, panel, box, toX, toY, ink) {
  const [left, bottom, right, top] = panel.limits;
  pen.fillStyle = ink;
  pen.strokeStyle = "#8885";
  pen.lineWidth = 1;
  pen.beginPath();
  for (const x of roundTicks(left, right)) {
    pen.moveTo(toX(x), box.top);
    pen.lineTo(toX(x), box.bottom);
    pen.fillText(x, toX(x), box.bottom + 10);
  }
  pen.fillText(panel.axes[0], (box.left + box.right) / 2, box.bottom + 25);
  pen.textAlign = "right";
  for (const y of roundTicks(bottom, top)) {
    pen.moveTo(box.left, toY(y));
    pen.lineTo(box.right, toY(y));
    pen.fillText(y, box.left - 4, toY(y), box.left - 20);
  }
  pen.stroke();
  pen.textAlign = "center";
  pen.save();
  pen.translate(8, (box.top + box.bottom) / 2);
  pen.rotate(-Math.PI / 2);
  pen.fillText(panel.axes[1], 0, 0);
  pen.restore();
}

function paintShapes(pen, kind, numbers, texts, toX, toY) {
  pen.beginPath();
  pen.lineWidth = kind === "arrows" ? 2.5 : kind === "circles" ? 1.5 : 2;
  pen.setLineDash(kind === "dashes" ? [6, 5] : []);
  const stride = { circles: 3, arrows: 4 }[kind] ?? 2;
  for (let i = 0; i < numbers.length; i += stride) {
    const x = toX(numbers[i]);
    const y = toY(numbers[i + 1]);
    if (kind === "circles") {
      const radius = Math.max(toX(numbers[i] + numbers[i + 2]) - x, 2);
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    } else if (kind === "arrows") {
      const dx = toX(numbers[i] + numbers[i + 2]) - x;
      const dy = toY(numbers[i + 1] + numbers[i + 3]) - y;
      const head = 9 / Math.max(Math.hypot(dx, dy), 18);
      pen.moveTo(x, y);
      pen.lineTo(x + dx, y + dy);
      pen.moveTo(x + dx - head * (dx + dy / 2), y + dy - head * (dy - dx / 2));
      pen.lineTo(x + dx, y + dy);
      pen.lineTo(x + dx - head * (dx - dy / 2), y + dy - head * (dy + dx / 2));
    } else if (kind === "dots") {
      pen.fillRect(x - 1, y - 1, 2, 2);
    } else if (kind === "labels") {
      pen.fillText(texts[i / 2], x, y);
    } else {
      pen.lineTo(x, y);
    }
  }
  if (kind === "circles") {
    pen.globalAlpha = 0.6;
    pen.fill();
    pen.globalAlpha = 1;
  }
  pen.stroke();
}

// `width` is in CSS pixels; the canvas gets the screen's own pixels, so that it stays sharp.
function paintPanel(canvas, width, panel, ink, pointer) {
  const [left, bottom, right, top] = panel.limits;
  const height = Math.round(width / (panel.axes ? GRAPH_ASPECT : (right - left) / (top - bottom)));
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(across / width, down / height);
  Object.assign(pen, { font: `${FONT_SIZE}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.lineJoin = "round";
  const box = panel.axes
    ? { left: 52, right: width - 12, top: 8, bottom: height - 34 }
    : { left: 0, right: width, top: 0, bottom: height };
  const toX = (x) => box.left + ((x - left) / (right - left)) * (box.right - box.left);
  const toY = (y) => box.bottom - ((y - bottom) / (top - bottom)) * (box.bottom - box.top);
  if (panel.axes) paintAxes(pen, panel, box, toX, toY, ink);
  for (const { kind, color, numbers, texts } of panel.shapes) {
    pen.strokeStyle = pen.fillStyle = color === "ink" ? ink : color;
    paintShapes(pen, kind, numbers, texts, toX, toY);
  }
  if (pointer) {
    pen.strokeStyle = ink;
    pen.lineWidth = pointer[2] ? 3 : 1.5;
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(toX(pointer[0]), toY(pointer[1]), 5, 0, 2 * Math.PI);
    pen.stroke();
  }
}

function unpack(frame, view) {
  const numbers = new Float32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
  let at = 0;
  return frame.panels.map((panel) => ({
    ...panel,
    shapes: panel.shapes.map(([kind, color, size, texts]) => ({
      kind, color, texts, numbers: numbers.subarray(at, (at += size)),
    })),
  }));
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

function writeNumbers(list, table, frame) {
  const tiles = keepChildren(list, frame.readouts.length, () => element("div", element("dt"), element("dd")));
  frame.readouts.forEach((pair, i) => pair.forEach((text, j) => setText(tiles[i].children[j], text)));
  const rows = keepChildren(table, frame.table.length, () => element("tr"));
  frame.table.forEach((texts, i) => {
    const cells = keepChildren(rows[i], texts.length, () => element(i ? "td" : "th"));
    texts.forEach((text, j) => setText(cells[j], text));
  });
}
