// Films in a worker: the browser keeps and decodes them, and Python asks for pictures. in_browser.py is the other half.
// Python cannot wait for a promise, so it asks again and again until there is an answer.

const BLOCK = 8; // pictures that are made before Python asks, while it goes through them in order
const MOST_KEPT = 3 * BLOCK;
const IDLE_MS = 30000;

class Fault extends Error {} // its message is a name in in_browser.py

const span = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);
const faultOf = (error) => (error instanceof Fault ? error.message : "damaged");

function polled(promise) {
  let answer;
  promise.catch((error) => ({ fault: faultOf(error) })).then((value) => (answer = JSON.stringify(value)));
  return () => answer;
}

// `store` is from storage.js. `mediabunny` has that library's address and integrity.
function filmShelf(store, mediabunny) {
  const unstored = new Map(); // by key, the blobs for which the store had no room
  const readers = new Map();
  const unstore = (key) => store.delete(key).catch(() => {});
  let library;

  async function opened(blob) {
    if (!isSecureContext) throw new Fault("insecure");
    if (!self.VideoDecoder) throw new Fault("old");
    library ??= await fetch(mediabunny.address, { integrity: mediabunny.integrity, signal: AbortSignal.timeout(2 * LONGEST_STALL_MS) })
      .then(async (response) => importText(await response.text()))
      .catch(() => Promise.reject(new Fault("offline")));
    return Film.of(library, blob);
  }

  // A film that Python has yet to accept. Nothing here holds on to it until it is kept.
  function offer(source, mostFrames) {
    let opening = blobOf(source).then(opened);
    return {
      describe: () => polled(opening.then((film) => film.facts(mostFrames))),
      keep: () => polled(opening.then(keep)),
      close() {
        opening.then((film) => film.close(), () => {});
        opening = null; // Python may be slow to collect this object
      },
    };
  }

  async function keep(film) {
    await film.tryDecoding();
    const key = await fingerprint(film.blob);
    const stored = async () => (await store.keys()).includes(key) || store.put(key, film.blob);
    const isKept = await stored().then(() => true, () => false);
    if (isKept) unstored.delete(key);
    else {
      unstored.set(key, film.blob);
      await unstore(key); // in a private window, Chrome counts a refused film against the marks' room
    }
    readers.set(key, newReader(key, film.frames)); // an earlier one may have found the film gone
    return { key, isKept };
  }

  // It reads the stored copy, since the file itself may be moved.
  function newReader(key, frames) {
    const open = async () => {
      const blob = unstored.get(key) ?? (await store.get(key).catch(() => null));
      if (!blob) throw new Fault("gone");
      return opened(blob);
    };
    return new Reader(open, frames);
  }

  return {
    offer: (source, mostFrames) => offer(source.toJs?.() ?? source, mostFrames),
    forget(key) {
      unstored.delete(key);
      unstore(key);
    },
    picture(key, index, width, height) {
      if (!readers.has(key)) readers.set(key, newReader(key));
      return readers.get(key).picture(index, width, height);
    },
  };
}

// From its address or its bytes.
async function blobOf(source) {
  const unreadable = () => Promise.reject(new Fault("unreadable"));
  const blob = typeof source === "string" ? await fetch(source).then((response) => response.blob()).catch(unreadable) : new Blob([source]);
  const start = await blob.slice(0, 12).text().catch(unreadable);
  if (!start) throw new Fault("empty");
  if (/^RIFF.*AVI /s.test(start)) throw new Fault("avi");
  return blob;
}

// Of its size and its two ends, since a browser can hash only what it holds in memory.
async function fingerprint(blob) {
  const parts = new Blob([String(blob.size), blob.slice(0, 2 ** 21), blob.slice(-(2 ** 21))]);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await parts.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A video file, as mediabunny reads it.
class Film {
  static async of(library, blob) {
    // These formats hold their own frames. A playlist would name further addresses.
    const formats = [library.MP4, library.QTFF, library.WEBM, library.MATROSKA];
    const input = new library.Input({ source: new library.BlobSource(blob), formats });
    await input.getFormat().catch(() => Promise.reject(new Fault("unknown")));
    const [track] = await input.getVideoTracks();
    if (!track) throw new Fault((await input.getAudioTracks()).length ? "sound" : "damaged");
    const [packets, samples] = [new library.EncodedPacketSink(track), new library.VideoSampleSink(track)];
    return Object.assign(new Film(), { blob, input, track, packets, samples, matrix: (await track.getColorSpace()).matrix });
  }

  // The stamps of its frames in order, and of those at which decoding can start.
  async index(mostFrames = Infinity) {
    const [stamps, keys] = [new Set(), []];
    for await (const { timestamp, type } of this.packets.packets(undefined, undefined, { metadataOnly: true })) {
      if (timestamp >= 0) stamps.add(timestamp); // a trimmed clip keeps frames from before its start
      if (type === "key") keys.push(timestamp);
      if (stamps.size > mostFrames) break;
    }
    return { stamps: [...stamps].sort((a, b) => a - b), keys };
  }

  async facts(mostFrames) {
    const { input, track } = this;
    const { stamps } = (this.frames = await this.index(mostFrames));
    return {
      seconds: stamps.map((stamp) => stamp - stamps[0]),
      size: [await track.getDisplayWidth(), await track.getDisplayHeight()],
      filmed_rate: recordedRate((await input.getMetadataTags()).raw?.["com.android.capture.fps"]),
      codec: await track.getCodec(),
      canDecode: await track.canDecode(),
      lacksFrames: await this.lacksFrames(stamps),
      end: await input.computeDuration(),
      promisedEnd: (await input.getDurationFromMetadata()) ?? 0,
    };
  }

  // Does it list frames that it does not hold? A cut takes the last that were stored, which are shown last or next to last.
  async lacksFrames(stamps) {
    for (const time of stamps.length ? [Infinity, stamps.at(-1) - 1e-4] : []) {
      const packet = await this.packets.getPacket(time, { metadataOnly: true });
      if ((packet?.timestamp ?? -1) < stamps.findLast((stamp) => stamp <= time)) return true;
    }
    return false;
  }

  async tryDecoding() {
    for await (const sample of this.samples.samples(0)) return sample.close();
    throw new Fault("damaged");
  }

  close() {
    this.input.dispose();
  }
}

// Android writes it as a float of four bytes, and an editor as text.
function recordedRate(tag) {
  const bytes = tag instanceof Uint8Array && tag.length === 4 && new DataView(tag.buffer, tag.byteOffset);
  return String(bytes ? bytes.getFloat32(0) : (tag ?? ""));
}

// Any picture of a film, small and upright, in bounded memory.
class Reader {
  kept = new Map(); // index -> RGB, oldest first
  wanted = []; // indices, the most urgent first

  // `frames` is the film's index, if that is known.
  constructor(open, frames) {
    Object.assign(this, { open, frames });
  }

  // Its pixels, or the name of a fault, or nothing yet.
  picture(index, width, height) {
    if (index === this.asked - 1) {
      // Decoding only goes forwards, so this block of frames is made at once, and then the one before it.
      const start = index - (index % BLOCK);
      [this.run, this.wanted] = [0, [...span(start, index + 1), ...span(Math.max(start - BLOCK, 0), start)]];
    } else if (index !== this.asked) {
      this.run = index === this.asked + 1 ? this.run + 1 : 0;
      this.wanted = span(index, index + 1 + Math.min(this.run, BLOCK));
    }
    Object.assign(this, { asked: index, width, height });
    const [pixels, fault] = [this.kept.get(index), this.fault];
    if (!pixels && fault) {
      this.fault = null; // so that asking again tries again
      return fault;
    }
    if (!fault) this.working ??= this.work().finally(() => (this.working = null));
    return pixels;
  }

  async work() {
    clearTimeout(this.idle);
    try {
      this.film ??= await this.open();
      this.frames ??= await this.film.index();
      for (let index; (index = this.missing()) !== undefined; ) await this.decodeTowards(index);
    } catch (error) {
      this.fault = faultOf(error);
      this.stop();
    }
    this.idle = setTimeout(() => this.rest(), IDLE_MS);
  }

  rest() {
    this.stop();
    this.kept.clear();
    this.film?.close();
    this.film = this.shrinker = null;
  }

  missing() {
    return this.wanted.find((index) => index < this.frames.stamps.length && !this.kept.has(index));
  }

  // Decodes one frame: the next, unless a jump is quicker.
  async decodeTowards(index) {
    const { stamps, keys } = this.frames;
    const key = keys.findLast((stamp) => stamp <= stamps[index]);
    const jumps = !this.decoding || index <= this.at || key > stamps[this.at + 8];
    if (jumps) {
      this.stop();
      this.decoding = this.film.samples.samples(stamps[index]);
    }
    const { value: sample } = await this.decoding.next();
    // Its own stamp has been rounded.
    this.at = stamps.findLastIndex((stamp) => stamp <= sample.timestamp + 1e-4);
    if (this.wanted.includes(this.at) && !this.kept.has(this.at)) await this.keep(sample);
    sample.close();
    if (jumps && this.at > index) throw new Fault("damaged");
    if (this.at > index) this.stop();
  }

  async keep(sample) {
    const { kept, width, height } = this;
    const oldest = kept.size >= MOST_KEPT && [...kept.keys()].find((index) => !this.wanted.includes(index));
    const rgb = kept.get(oldest) ?? new Uint8ClampedArray(3 * width * height);
    kept.delete(oldest);
    await (this.shrinker ??= new Shrinker(width, height)).shrink(sample, this.film.matrix, rgb);
    kept.set(this.at, rgb);
  }

  stop() {
    this.decoding?.return();
    this.decoding = null;
  }
}
