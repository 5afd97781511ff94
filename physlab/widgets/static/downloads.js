// Fetches Python's files. `python` says where they are: `where` is the address of a Pyodide distribution,
// and `own` has, by file name, the addresses of those that come from somewhere else.

const FIRST_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "physlab.zip"];
const LONGEST_STALL_MS = 30000;

const addressOf = ({ where, own }, name) => own[name] ?? where + name;

// With its addresses made whole.
function seenFrom(base, { where, own }) {
  const whole = (address) => new URL(address, base).href;
  return { where: whole(where), own: Object.fromEntries(Object.entries(own).map(([name, address]) => [name, whole(address)])) };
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

// All that it takes to start Python with NumPy and physlab, by file name.
async function fetchFirstFiles(python, heard) {
  const files = {};
  const get = async (name) => (files[name] = await fetchWhole(addressOf(python, name), heard));
  const numpy = async () => get(JSON.parse(new TextDecoder().decode(await get("pyodide-lock.json"))).packages.numpy.file_name);
  await Promise.all([numpy(), ...FIRST_FILES.map(get)]);
  return files;
}
