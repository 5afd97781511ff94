// What a view's page and a lesson's bar both need.

const LIBRARIES = { scipy: "SciPy, about 14 MB", sympy: "SymPy, several MB", matplotlib: "matplotlib, several MB" };

function download(name, text, type = `text/${name.split(".").pop()}`) {
  // Without that mark, a spreadsheet garbles a heading such as "Angle (°)".
  const mark = name.endsWith(".csv") && /[^\0-~]/.test(text) ? "\ufeff" : "";
  const href = URL.createObjectURL(new Blob([mark, text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
