// The page's side of Python's files. drive.js is the worker's.

// JupyterLite never answers a request that fails, such as one for a file that has been moved, and Python waits for ever.
async function answerEveryRequest(app) {
  const id = "@jupyterlite/application-extension:service-worker-manager";
  await app.activatePlugin(id);
  const requests = app.pluginRegistry._plugins.get(id).service._driveContentsProcessor;
  const process = requests.processDriveRequest.bind(requests);
  requests.processDriveRequest = (request) =>
    process(request).catch((error) => ({ errno: error.name === "QuotaExceededError" ? "ENOSPC" : "EIO" }));
  // Past renaming.js, since Python may replace a file, as it does on any disk.
  requests.rename = async ({ path, data: { newPath } }) => {
    await app.serviceManager.contents.defaultDrive.rename(path.slice(1), newPath.slice(1));
    return null;
  };
}
