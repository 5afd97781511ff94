// What a worker keeps in the browser. docs/kept-work.md has the format.

const RETRY_MS = 5000;

// An IndexedDB database of one table. Each method's promise settles once the change is stored, or has failed.
function browserStore(name) {
  const transact = async (mode, act) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    await new Promise((done, failed) => Object.assign(opening, { onsuccess: done, onerror: failed }));
    const transaction = opening.result.transaction("kept", mode);
    const request = act(transaction.objectStore("kept"));
    opening.result.close(); // once the transaction is over
    await new Promise((done, failed) => Object.assign(transaction, { oncomplete: done, onabort: failed }));
    return request.result;
  };
  return {
    keys: () => transact("readonly", (table) => table.getAllKeys()),
    get: (key) => transact("readonly", (table) => table.get(key)),
    put: (key, value) => transact("readwrite", (table) => table.put(value, key)),
    delete: (key) => transact("readwrite", (table) => table.delete(key)),
  };
}

// Fills a folder of Python's from the store of this name, and returns a function that stores what has changed in it.
// It goes file by file, and other tabs hear of each, so that no tab undoes the work of another.
// `report` hears whether all of it is stored.
async function mirrorFolder(FS, folder, name, report) {
  const [store, tabs, known, unstored] = [browserStore(name), new BroadcastChannel(name), new Map(), new Map()];
  const version = (file) => FS.lookupPath(`${folder}/${file}`).node; // shelf.py replaces a file to change it
  const note = (file, bytes) => (bytes ? known.set(file, version(file)) : known.delete(file));
  const take = (file, bytes) => {
    if (bytes) FS.writeFile(`${folder}/${file}`, bytes);
    else if (known.has(file)) FS.unlink(`${folder}/${file}`);
    note(file, bytes);
  };
  const save = async (file, bytes) => {
    unstored.set(file, bytes);
    try {
      await (bytes ? store.put(file, bytes) : store.delete(file));
      if (unstored.get(file) === bytes) unstored.delete(file);
      if (!unstored.size) report(true);
    } catch {
      report(false);
      setTimeout(() => unstored.get(file) === bytes && save(file, bytes), RETRY_MS);
    }
  };
  FS.mkdirTree(folder);
  tabs.onmessage = ({ data }) => take(...data);
  for (const file of await store.keys().catch(() => [])) take(file, await store.get(file));
  return () => {
    const present = FS.readdir(folder).filter((file) => !/^\.\.?$/.test(file));
    for (const file of new Set([...present, ...known.keys()])) {
      const isThere = present.includes(file);
      if (isThere && known.get(file) === version(file)) continue;
      const bytes = isThere ? FS.readFile(`${folder}/${file}`) : null;
      note(file, bytes);
      save(file, bytes);
      tabs.postMessage([file, bytes]);
    }
  };
}
