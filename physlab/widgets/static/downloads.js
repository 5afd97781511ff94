// Fetches Python's files. `python` says where they are: `where` is the address of a Pyodide distribution,
// and `own` has, by file name, the addresses of those that come from somewhere else.

const FIRST_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "physlab.zip"];
const SUPPLIED = ["traitlets"]; // the distribution lists it, but physlab.zip has it
const LONGEST_STALL_MS = 30000;

const addressOf = ({ where, own }, name) => own[name] ?? where + name;

// With its addresses made whole.
function seenFrom(base, { where, own, mediabunny }) {
  const whole = (address) => new URL(address, base).href;
  return {
    where: whole(where),
    own: Object.fromEntries(Object.entries(own).map(([name, address]) => [name, whole(address)])),
    mediabunny: mediabunny && { ...mediabunny, address: whole(mediabunny.address) },
  };
}

// Its bytes, or an error if it is refused, cut off or stalls. `heard` is told how many more have come.
async function fetchWhole(address, heard, plainFetch = fetch) {
  const stall = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), LONGEST_STALL_MS);
  };
  try {
    wait();
    const response = await plainFetch(address, { signal: stall.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const [reader, pieces] = [response.body.getReader(), []];
    for (let piece; (piece = (await reader.read()).value); wait()) {
      pieces.push(piece);
      heard(piece.length);
    }
    return await new Blob(pieces).arrayBuffer();
  } catch (error) {
    throw new Error(`${address.slice(0, 200)}: ${stall.signal.aborted ? "it stalled" : error.message}`);
  } finally {
    clearTimeout(timer);
  }
}

// All that it takes to start Python with physlab, by file name, and with these packages of the distribution.
async function fetchFirstFiles(python, heard, packages = ["numpy"], more = []) {
  const files = {};
  const get = async (name) => (files[name] = await gunzipped(await fetchWhole(addressOf(python, name), heard)));
  const wheels = async () => {
    const lock = JSON.parse(new TextDecoder().decode(await get("pyodide-lock.json")));
    await Promise.all(withNeeds(lock, packages).map(({ file_name }) => get(file_name)));
  };
  await Promise.all([wheels(), ...[...FIRST_FILES, ...more].map(get)]);
  return files;
}

// The lock file's entries for these packages, each after those that it needs.
function withNeeds(lock, names) {
  const entries = names.filter((name) => !SUPPLIED.includes(name)).map((name) => lock.packages[name.replaceAll("_", "-")]).filter(Boolean);
  return [...new Set(entries.flatMap((entry) => [...withNeeds(lock, entry.depends), entry]))];
}

// A worker with no origin can import from a data address. It cannot from a blob's, and in Safari cannot even read one.
const importText = (text) => import(`data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`);

// Told by its first bytes, since some hosts have the browser unpack a .gz as it comes.
function gunzipped(bytes) {
  const [first, second] = new Uint8Array(bytes);
  if (first !== 0x1f || second !== 0x8b) return bytes;
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
