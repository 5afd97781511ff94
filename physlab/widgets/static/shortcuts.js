// Plain keys are the view's own. With Ctrl, Alt or Meta they stay JupyterLab's, and so do Escape and Shift+Enter.

function shareKeys(view, signal) {
  const decide = (event) => {
    if (!view.contains(event.target)) return;
    const goesOn = event.key === "Enter" && event.shiftKey;
    const theirs = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" || goesOn;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !theirs);
    const cell = view.closest(".jp-Notebook .jp-Cell:not(.jp-mod-dirty)");
    if (!goesOn || event.ctrlKey || event.metaKey || !cell) return;
    // Running this cell again would throw away what was done in its view, so the key goes to the next.
    event.preventDefault();
    event.stopPropagation();
    const next = cell.nextElementSibling;
    if (!next?.matches(".jp-Cell")) return cell.closest(".jp-Notebook").querySelector(".jp-Notebook-footer")?.click();
    next.focus();
    next.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, shiftKey: true, bubbles: true }));
  };
  // A click anywhere in the view leaves the keys with it. Otherwise JupyterLab moves the focus to the cell.
  view.tabIndex = -1;
  view.addEventListener("mousedown", (event) => event.stopPropagation());
  addEventListener("keydown", decide, { capture: true, signal }); // on the window, to come before JupyterLab's own
}
