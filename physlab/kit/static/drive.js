// What JupyterLite's kernel loads first. It mends the folder through which Python sees the files that the browser keeps.

import { loadPyodide as loadPython } from "./python/pyodide.js";

const MEMORY_MS = 5000;

export async function loadPyodide(options) {
  const pyodide = await loadPython(options);
  const { FS, ERRNO_CODES } = pyodide;
  const mount = FS.mount;
  let keepsFiles = false; // with no service worker, JupyterLite mounts nothing
  FS.mount = (drive, options, folder) => {
    FS.mount = mount;
    keepsFiles = isAnswered(drive, folder);
    if (!keepsFiles) return;
    raiseFailures(drive, FS, ERRNO_CODES);
    rememberLookups(drive);
    forgetMovedFiles(drive, FS, ERRNO_CODES);
    mount(drive, options, folder);
  };
  setTimeout(() => postMessage({ keepsFiles }));
  return pyodide;
}

// JupyterLite mounts it once it has asked for a service worker, even if that one never gets the requests.
function isAnswered({ API }, folder) {
  try {
    return API.lookup(folder).ok === true;
  } catch {
    return false;
  }
}

// The page's files.js answers a failure with its name.
function raiseFailures({ API }, FS, codes) {
  const request = API.request.bind(API);
  API.request = (what) => {
    const answer = request(what);
    if (answer?.errno) throw new FS.ErrnoError(codes[answer.errno]);
    return answer;
  };
}

// To write one file, Python asks a dozen times whether it and its folder exist, and each answer is slow.
// So an answer holds until Python changes that file or is idle, and for a few seconds at most.
function rememberLookups({ API }) {
  const [request, known] = [API.request.bind(API), new Map()];
  let since = -Infinity;
  API.request = (what) => {
    const { method, path, data } = what;
    if (["mknod", "rename", "rmdir"].includes(method)) {
      for (const each of known.keys()) if ([path, data?.newPath].some((changed) => each.startsWith(changed))) known.delete(each);
    }
    if (method !== "lookup") return request(what);
    if (performance.now() - since > MEMORY_MS) {
      known.clear();
      since = performance.now();
      setTimeout(() => (since = -Infinity));
    }
    if (!known.has(path)) known.set(path, request(what));
    return known.get(path);
  };
}

// Python's file system remembers every file that it has seen, but another tab may have moved or deleted one.
function forgetMovedFiles(drive, FS, codes) {
  const lookupNode = FS.lookupNode;
  FS.lookupNode = (parent, name) => {
    const node = lookupNode(parent, name);
    if (parent.mount.type !== drive || drive.API.lookup(drive.realPath(node)).ok) return node;
    FS.destroyNode(node);
    throw new FS.ErrnoError(codes.ENOENT);
  };
}
