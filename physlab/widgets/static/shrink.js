// A decoded frame as small, upright RGB, as frames.py makes it. A canvas could do this, but with no GPU
// Chromium's takes three times as long and holds on to 700 MB.

const RED_AND_BLUE = { bt709: [0.2126, 0.0722], "bt2020-ncl": [0.2627, 0.0593] }; // their shares of brightness
const OLDER_RED_AND_BLUE = [0.299, 0.114];
const AS_THEY_ARE = [[65536, 0, 0, 0], [0, 65536, 0, 0], [0, 0, 65536, 0]];
// For each of three channels: its plane, its first byte, the bytes to its next sample, and the pixels to a sample's side.
const CHANNELS = {
  I420: [[0, 0, 1, 1], [1, 0, 1, 2], [2, 0, 1, 2]],
  NV12: [[0, 0, 1, 1], [1, 0, 2, 2], [1, 1, 2, 2]],
  RGBX: [[0, 0, 4, 1], [0, 1, 4, 1], [0, 2, 4, 1]],
};

class Shrinker {
  bytes = new Uint8Array();

  constructor(width, height) {
    Object.assign(this, { width, height, channels: [0, 1, 2].map(() => new Uint8Array(width * height)) });
  }

  // `sample` is mediabunny's. `matrix` is the file's, since a browser's guess at a missing one is not FFmpeg's.
  async shrink(sample, matrix, rgb) {
    const format = sample.format in CHANNELS ? sample.format : "RGBX"; // the browser converts the rarer ones
    const options = format === sample.format ? {} : { format };
    if (this.bytes.length < sample.allocationSize(options)) this.bytes = new Uint8Array(sample.allocationSize(options));
    const planes = await sample.copyTo(this.bytes, options);
    const { width, height } = sample.visibleRect;
    const small = sample.rotation % 180 ? [this.height, this.width] : [this.width, this.height];
    CHANNELS[format].forEach(([plane, first, step, side], n) => {
      const { offset, stride } = planes[plane];
      average(this.bytes.subarray(offset + first), step, stride, width / side, height / side, this.channels[n], ...small);
    });
    paintUpright(this.channels, ...small, format === "RGBX" ? AS_THEY_ARE : recipe(matrix, sample.colorSpace.fullRange), sample, rgb);
  }
}

// Each small pixel is the mean of what it covers, parts of samples included.
function average(bytes, step, stride, width, height, small, across, down) {
  const [wide, tall] = [width / across, height / down];
  if (wide === tall && (wide === 1 || wide === 2)) return averageQuickly(bytes, step, stride, wide, small, across, down);
  const columns = Math.ceil(width);
  const row = new Float32Array(columns + 1);
  for (let y = 0; y < down; y++) {
    const [top, bottom] = [y * tall, Math.min((y + 1) * tall, height)];
    row.fill(0);
    for (let source = Math.floor(top); source < bottom; source++) {
      const share = (Math.min(source + 1, bottom) - Math.max(source, top)) / (wide * tall);
      for (let x = 0, at = source * stride; x < columns; x++, at += step) row[x] += share * bytes[at];
    }
    for (let x = 0, source = 0, whole = 0, before = 0; x < across; x++) {
      const right = (x + 1) * wide;
      while (source + 1 <= right) whole += row[source++];
      const sum = whole + (right - source) * row[source];
      small[y * across + x] = sum - before + 0.5;
      before = sum;
    }
  }
}

// Of 2 × 2 samples or of one, which is all that 720p and 1080p need.
function averageQuickly(bytes, step, stride, side, small, across, down) {
  const [right, below] = side === 2 ? [step, stride] : [0, 0];
  const onward = side === 2 ? 2 * step : step;
  for (let y = 0, n = 0; y < down; y++) {
    for (let x = 0, at = (y * side * stride) | 0; x < across; x++, at += onward) {
      small[n++] = (bytes[at] + bytes[at + right] + bytes[at + below] + bytes[at + right + below] + 2) >> 2;
    }
  }
}

// How much of each channel, and what besides, makes red, green and blue. In 65,536ths, since whole numbers are quicker.
function recipe(matrix, fullRange) {
  const [red, blue] = RED_AND_BLUE[matrix] ?? OLDER_RED_AND_BLUE;
  const [black, gain, colourGain] = fullRange ? [0, 1, 2] : [16, 255 / 219, 255 / 112];
  const [redder, bluer, green] = [colourGain * (1 - red), colourGain * (1 - blue), 1 - red - blue];
  const shares = [[0, redder], [(-bluer * blue) / green, (-redder * red) / green], [bluer, 0]];
  return shares.map(([u, v]) => [gain, u, v, 0.5 - gain * black - 128 * (u + v)].map((share) => Math.round(share * 65536)));
}

function paintUpright([first, second, third], across, down, [red, green, blue], { rotation, flip }, rgb) {
  const width = rotation % 180 ? down : across;
  const place = (x, y) => {
    const [column, row] = { 0: [x, y], 90: [down - 1 - y, x], 180: [across - 1 - x, down - 1 - y], 270: [y, across - 1 - x] }[rotation];
    return 3 * (row * width + (flip ? width - 1 - column : column));
  };
  const step = place(1, 0) - place(0, 0);
  const [[r1, r2, r3, r0], [g1, g2, g3, g0], [b1, b2, b3, b0]] = [red, green, blue].map((shares) => Int32Array.from(shares));
  for (let y = 0, n = 0; y < down; y++) {
    for (let x = 0, at = place(0, y); x < across; x++, n++, at += step) {
      const a = first[n], b = second[n], c = third[n];
      rgb[at] = (r0 + r1 * a + r2 * b + r3 * c) >> 16;
      rgb[at + 1] = (g0 + g1 * a + g2 * b + g3 * c) >> 16;
      rgb[at + 2] = (b0 + b1 * a + b2 * b + b3 * c) >> 16;
    }
  }
}
