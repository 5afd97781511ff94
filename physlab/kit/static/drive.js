// What JupyterLite's kernel loads first. It mends the folder through which Python sees the files that the browser keeps.

import { loadPyodide as loadPython } from "./python/pyodide.js";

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
