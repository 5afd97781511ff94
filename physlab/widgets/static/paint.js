// Paints the shapes of drawing.py on a canvas. No physics lives here.

const INK = "#1f2933ff";
const COLUMNS = { circle: 3, capsule: 5, rect: 4, arrow: 4, line: 2, text: 2, sprite: 4 };
const TURN = 2 * Math.PI;

function unpack(frame, view) {
  const numbers = new Float32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
  let at = 0;
  return frame.panels.map((panel) => ({
    ...panel,
    shapes: panel.shapes.map(([kind, color, width, look, size, texts]) => ({
      kind, color, width, look, texts, numbers: numbers.subarray(at, (at += size)),
    })),
  }));
}

const marginsRound = ({ axes }, font) => (axes ? [axes[1] ? 4.2 : 3.2, axes[0] ? 2.5 : 1.5, 0.9, 0.5].map((ems) => ems * font) : [0, 0, 0, 0]);

// Where a panel's units land on a canvas of this size, in CSS pixels.
function project(panel, width, height, font, centred) {
  const margin = marginsRound(panel, font);
  const box = { left: margin[0], bottom: height - margin[1], right: width - margin[2], top: margin[3] };
  const [across, up] = [Math.max(box.right - box.left, 1), Math.max(box.bottom - box.top, 1)];
  let [left, bottom, right, top] = panel.limits;
  let [scaleX, scaleY] = [across / (right - left), up / (top - bottom)];
  if (panel.toScale) {
    scaleX = scaleY = Math.min(scaleX, scaleY);
    left -= (across / scaleX - (right - left)) * 0.5;
    bottom -= (up / scaleY - (top - bottom)) * (centred ? 0.5 : 0);
  }
  return {
    box, across, up, scaleX, scaleY,
    limits: [left, bottom, left + across / scaleX, bottom + up / scaleY],
    toX: (x) => box.left + (x - left) * scaleX,
    toY: (y) => box.bottom - (y - bottom) * scaleY,
    from: (x, y) => [left + (x - box.left) / scaleX, bottom + (box.bottom - y) / scaleY],
  };
}

// Each with its label.
function roundTicks(low, high, count) {
  const written = (value) => (value && Math.abs(Math.log10(Math.abs(value))) > 4.5 ? value.toExponential() : value);
  const rough = (high - low) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const ticks = [];
  for (let n = Math.ceil(low / step - 1e-9); n * step <= high + step * 1e-9 && ticks.length < 30; n++) {
    ticks.push([n * step, written(Number((n * step).toPrecision(6)))]);
  }
  return ticks;
}

function paintAxes(pen, { axes: labels, ticks }, map, font, ink) {
  const { box, toX, toY, limits: [left, bottom, right, top] } = map;
  Object.assign(pen, { fillStyle: ink, strokeStyle: "#8884", lineWidth: 1, textAlign: "center" });
  pen.font = `${0.93 * font}px sans-serif`;
  pen.beginPath();
  for (const [x, label] of ticks[0] ?? roundTicks(left, right, map.across / (3.6 * font))) {
    pen.moveTo(toX(x), box.top);
    pen.lineTo(toX(x), box.bottom);
    pen.fillText(label, toX(x), box.bottom + 0.75 * font);
  }
  pen.fillText(labels[0], (box.left + box.right) / 2, box.bottom + 1.85 * font);
  pen.textAlign = "right";
  for (const [y, label] of ticks[1] ?? roundTicks(bottom, top, map.up / ((map.scaleX === map.scaleY ? 3.6 : 1.5) * font))) {
    pen.moveTo(box.left, toY(y));
    pen.lineTo(box.right, toY(y));
    pen.fillText(label, box.left - 4, toY(y), 2.8 * font);
  }
  pen.stroke();
  pen.save();
  pen.textAlign = "center";
  pen.translate(0.65 * font, (box.top + box.bottom) / 2);
  pen.rotate(-Math.PI / 2);
  pen.fillText(labels[1], 0, 0);
  pen.restore();
}

// Each emoji is drawn once, filling a square, since turned text is slow and jitters.
const SPRITES = new Map();
function spriteOf(emoji) {
  if (SPRITES.has(emoji)) return SPRITES.get(emoji);
  if (SPRITES.size > 200) SPRITES.clear();
  const canvas = element("canvas", { width: 160, height: 160 });
  const pen = Object.assign(canvas.getContext("2d"), { font: "128px sans-serif", fillStyle: INK });
  const box = pen.measureText(emoji);
  const [left, right, up, down] = ["Left", "Right", "Ascent", "Descent"].map((side) => box[`actualBoundingBox${side}`]);
  const scale = 158 / Math.max(left + right, up + down, 1);
  pen.setTransform(scale, 0, 0, scale, 80, 80);
  pen.fillText(emoji, (left - right) / 2, (up - down) / 2);
  return SPRITES.set(emoji, canvas).get(emoji);
}

// Each paints one shape, from its place in pixels and the rest of its numbers.
const PAINTERS = {
  circle(pen, x, y, [size], { look }, map) {
    const radius = Math.max(look === "dot" ? size : size * map.scaleX, 1.2);
    if (radius < 2 && !look) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
    if (look !== "ring") pen.fill();
    if (look === "ring" || radius > 5) pen.stroke();
  },
  capsule(pen, x, y, [endX, endY, radius], _, map) {
    pen.lineWidth = Math.max(2 * radius * map.scaleX, 3);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(map.toX(endX) + 0.01, map.toY(endY)); // a line of no length would get no round ends
    pen.stroke();
  },
  rect: (pen, x, y, [width, height], _, map) => pen.fillRect(x, y, width * map.scaleX, -height * map.scaleY),
  arrow(pen, x, y, vector, { width }, map) {
    const [dx, dy] = [vector[0] * map.scaleX, -vector[1] * map.scaleY];
    const length = Math.hypot(dx, dy);
    if (length < 0.5) return;
    const head = Math.min(6 + 2.5 * width, 0.6 * length) / length;
    const [neckX, neckY] = [x + dx * (1 - head), y + dy * (1 - head)];
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(neckX, neckY);
    pen.stroke();
    pen.beginPath();
    pen.moveTo(x + dx, y + dy);
    for (const side of [0.45, -0.45]) pen.lineTo(neckX - side * head * dy, neckY + side * head * dx);
    pen.fill();
  },
  line: (pen, x, y) => pen.lineTo(x, y),
  sprite(pen, x, y, [size, angle], { texts, look }, map, index) {
    const across = size * map.scaleX;
    pen.save();
    pen.translate(x, y);
    pen.rotate((-angle / 360) * TURN);
    if (look === "flipped") pen.scale(-1, 1);
    pen.drawImage(spriteOf(texts[index]), -across / 2, -across / 2, across, across);
    pen.restore();
  },
  text(pen, x, y, _, { texts, halo }, map, index) {
    if (halo) pen.strokeText(texts[index], x, y, map.across);
    pen.fillText(texts[index], x, y, map.across);
  },
};

// Of a colour as a canvas gives it back: #rrggbb or rgba(r, g, b, a).
function isLight(color) {
  const [red, green, blue] = color[0] === "#" ? color.match(/\w\w/g).map((hex) => parseInt(hex, 16)) : color.match(/\d+/g);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.75 * 255;
}

function paintGroup(pen, group, map, font, ink, onPaper) {
  const { kind, width, look, numbers } = group;
  pen.strokeStyle = pen.fillStyle = group.color === INK && !onPaper ? ink : group.color;
  pen.lineWidth = width || 0.01;
  pen.setLineDash(look === "dashed" ? [7, 6] : []);
  if (kind === "circle" && look !== "ring") Object.assign(pen, { strokeStyle: "#0005", lineWidth: 1.2 });
  if (kind === "text") {
    Object.assign(pen, { font: `600 ${font * width}px sans-serif`, textAlign: look });
    // An outline of the opposite shade lets it be read on whatever lies behind.
    pen.lineWidth = 3.5 * Math.min(width, 1) ** 2 * Math.max(width, 1) ** 0.5;
    pen.strokeStyle = isLight(pen.fillStyle) ? INK : "#fffb";
    group.halo = onPaper;
  }
  pen.beginPath();
  for (let i = 0, n = COLUMNS[kind]; i < numbers.length; i += n) {
    const rest = [numbers[i + 2], numbers[i + 3], numbers[i + 4]];
    PAINTERS[kind](pen, map.toX(numbers[i]), map.toY(numbers[i + 1]), rest, group, map, i / n);
  }
  if (kind === "line") look === "filled" ? pen.fill() : pen.stroke();
}

// Coloured words along the top, from the right, on as many lines as they need.
function paintKey(pen, key, { box }, font) {
  Object.assign(pen, { font: `600 ${font}px sans-serif`, textAlign: "right" });
  let [x, y] = [box.right - 6, box.top + 0.9 * font];
  for (const [text, color] of [...key].reverse()) {
    const width = pen.measureText(text).width;
    if (x - width < box.left) [x, y] = [box.right - 6, y + 1.3 * font];
    pen.fillStyle = "#fffc";
    pen.fillRect(x - width - 0.4 * font, y - 0.65 * font, width + 0.8 * font, 1.3 * font);
    pen.fillStyle = color;
    pen.fillText(text, x, y);
    x -= width + 0.8 * font;
  }
}

// What is under the pointer, enlarged, and far enough from it that no finger is in the way.
function paintLens(pen, x, y, width, paintPhoto) {
  const [radius, zoom] = [56, 4];
  const above = y > 2 * radius + 40;
  const [atX, atY] = above
    ? [Math.min(Math.max(x, radius), width - radius), y - radius - 36]
    : [x + (x < width / 2 ? 1 : -1) * (radius + 36), Math.max(y, radius)];
  const glass = new Path2D();
  glass.arc(atX, atY, radius, 0, TURN);
  pen.save();
  pen.fillStyle = "#444";
  pen.fill(glass);
  pen.clip(glass);
  pen.transform(zoom, 0, 0, zoom, atX - zoom * x, atY - zoom * y);
  paintPhoto();
  pen.restore();
  glass.addPath(new Path2D(`M${atX - 16} ${atY}h11m10 0h11M${atX} ${atY - 16}v11m0 10v11`));
  for (const [strokeStyle, lineWidth] of [["#fff", 3], [INK, 1]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke(glass);
}

// The canvas gets the screen's own pixels, so that it stays sharp. Returns the projection that it used.
function paintPanel(canvas, [width, height], panel, { font, ink, centred, ring, photo, lens }) {
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  const map = project(panel, width, height, font, centred);
  pen.clearRect(0, 0, across, down);
  pen.save();
  pen.scale(across / width, down / height);
  Object.assign(pen, { textBaseline: "middle", lineJoin: "round", lineCap: "round" });
  const area = [map.box.left, map.box.top, map.across, map.up];
  pen.fillStyle = panel.background || "#0000";
  pen.fillRect(...area);
  if (panel.axes) {
    paintAxes(pen, panel, map, font, ink);
    pen.beginPath();
    pen.rect(...area.map((value, i) => value + (panel.toScale ? 0 : [-5, -5, 10, 10][i])));
    pen.clip();
  }
  const [left, bottom, right, top] = panel.limits;
  const paintPhoto = () =>
    pen.drawImage(photo, map.toX(left), map.toY(top), (right - left) * map.scaleX, (top - bottom) * map.scaleY);
  if (photo) paintPhoto();
  const [shiftX, shiftY] = panel.shift ?? [0, 0];
  const byCamera = { ...map, toX: (x) => map.toX(x - shiftX), toY: (y) => map.toY(y - shiftY) };
  for (const group of panel.shapes) paintGroup(pen, group, byCamera, font, ink, Boolean(panel.background));
  paintKey(pen, panel.key, map, font);
  if (lens) paintLens(pen, map.toX(lens[0]), map.toY(lens[1]), width, paintPhoto);
  for (const [color, extra] of ring ? [["#fff", 2], [INK, 0]] : []) {
    const style = { kind: "circle", color, width: extra + (ring[2] ? 4 : 2), look: "ring" };
    paintGroup(pen, { ...style, numbers: [ring[0], ring[1], 7 / map.scaleX] }, map, font, ink, true);
  }
  pen.restore();
  return map;
}
