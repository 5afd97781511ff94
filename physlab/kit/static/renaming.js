// JupyterLite renames a file over another without a word. Refused as a Jupyter server refuses it, the page asks first.

function mendRenaming(contents) {
  const rename = contents.rename.bind(contents);
  contents.rename = async (path, newPath) => {
    if (await contents.get(newPath, { content: false }).catch(() => null)) {
      throw Object.assign(new Error(`${newPath} already exists`), { response: { status: 409 } });
    }
    return rename(path, newPath);
  };
}

// Jupyter gives the page its application just before it starts it.
const application = new Promise((resolve) => {
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app });
      mendRenaming(app.serviceManager.contents);
      resolve(app);
    },
  });
});
