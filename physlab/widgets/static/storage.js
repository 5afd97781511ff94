// What a worker keeps in the browser. docs/kept-work.md has the format.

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
async function mirrorFolder(FS, folder, name) {
  const [store, tabs, stored] = [browserStore(name), new BroadcastChannel(name), new Map()];
  const version = (file) => FS.lookupPath(`${folder}/${file}`).node; // shelf.py replaces a file to change it
  const refuseWrites = () => FS.chmod(folder, 0o555); // then the lab says that work is not being kept
  const take = (file, bytes) => {
    if (bytes) FS.writeFile(`${folder}/${file}`, bytes);
    else if (stored.has(file)) FS.unlink(`${folder}/${file}`);
    bytes ? stored.set(file, version(file)) : stored.delete(file);
  };
  FS.mkdirTree(folder);
  tabs.onmessage = ({ data }) => take(...data);
  try {
    for (const file of await store.keys()) take(file, await store.get(file));
  } catch {
    refuseWrites();
  }
  return () => {
    const present = FS.readdir(folder).filter((file) => !/^\.\.?$/.test(file));
    for (const file of new Set([...present, ...stored.keys()])) {
      const isThere = present.includes(file);
      if (isThere && stored.get(file) === version(file)) continue;
      const bytes = isThere ? FS.readFile(`${folder}/${file}`) : null;
      isThere ? stored.set(file, version(file)) : stored.delete(file);
      (isThere ? store.put(file, bytes) : store.delete(file)).catch(refuseWrites);
      tabs.postMessage([file, bytes]);
    }
  };
}
