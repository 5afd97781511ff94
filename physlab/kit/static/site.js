// A lesson's page, put together from the files in lesson/.

// A lab keeps its work under its notebook's name, which a Jupyter server would have told the kernel.
// With no cell's id it keeps nothing, and so does not say "Kept" where Python's files are lost with the tab.
function sendTheName(kernel, context) {
  if (!kernel) return;
  const execute = kernel.requestExecute.bind(kernel);
  kernel.requestExecute = (content, dispose, metadata) =>
    execute(content, dispose, { ...metadata, notebook: context.path, ...(!state.keepsFiles && { cellId: "" }) });
}

async function openLesson() {
  const app = await application;
  const { contents } = app.serviceManager;
  mendOpening(contents);
  answerEveryRequest(app);

  while (!app.shell.currentWidget?.context) await new Promise((done) => setTimeout(done, 50));
  const panel = app.shell.currentWidget;
  const { context, sessionContext } = panel;
  sessionContext.kernelChanged.connect((_, { newValue }) => sendTheName(newValue, context));
  sendTheName(sessionContext.session?.kernel, context);

  await context.ready;
  mendSaving(context, contents);
  offerUndo(context.model, app.commands);
  offerDownload(context, app.commands);
  followPython(panel);
  return context;
}

addBar();
tryStorage();
watchWorkers();
takeTheLesson(openLesson());
