// Download, with the student's name in the file's, so that a teacher can tell a class's apart.

const STUDENT_KEY = "physlab student";

function offerDownload(context, commands) {
  const start = async () => askName((student) => downloadLesson(context, student));
  Object.assign(button("download"), { disabled: false, onclick: start });
  const execute = commands.execute.bind(commands);
  commands.execute = (name, ...rest) => (name === "docmanager:download" ? start() : execute(name, ...rest)); // in the File menu
}

// Every time, since a school's computers are shared.
function askName(use) {
  const dialog = openDialog(`<form method="dialog">
    <label>Your name, for the file's name <input required maxlength="60" pattern=".*\\S.*" autocomplete="name"></label>
    <button>Download</button> <button type="button">Cancel</button></form>`);
  const input = dialog.querySelector("input");
  dialog.onclose = () => dialog.remove();
  dialog.querySelector("[type=button]").onclick = () => dialog.close();
  dialog.querySelector("form").onsubmit = () => {
    use(input.value.trim());
    withStorage((storage) => storage.setItem(STUDENT_KEY, input.value));
  };
  input.value = withStorage((storage) => storage.getItem(STUDENT_KEY)) ?? "";
  input.select();
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // a browser that keeps nothing needs Download most
  }
}

// From the page's own copy, which is there even where nothing can be saved.
function downloadLesson({ model, path }, student) {
  const lesson = path.split("/").pop().replace(/\.ipynb$/, "");
  const ending = ` - ${student.replace(/[\\/:*?"<>|#%\p{Cc}]/gu, "_")}`; // what a disk or JupyterLite would refuse
  const name = `${lesson}${lesson.endsWith(ending) ? "" : ending}.ipynb`;
  download(name, JSON.stringify(model.toJSON(), null, 1), "application/x-ipynb+json");
}
