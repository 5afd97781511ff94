// Plain keys are the view's own. With Ctrl, Alt or Meta they stay JupyterLab's, and so do Escape and Shift+Enter.

function shareKeys(view) {
  const decide = (event) => {
    if (!view.contains(event.target)) return;
    const goesOn = event.key === "Enter" && event.shiftKey;
    const theirs = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" || goesOn;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !theirs);
    const cell = view.closest(".jp-Notebook .jp-Cell:not(.jp-mod-dirty)");
    const next = cell?.nextElementSibling;
    if (!goesOn || event.ctrlKey || event.metaKey || !next?.matches(".jp-Cell")) return;
    // Running this cell again would throw away what was done in its view, so the key goes to the next.
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    next.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, shiftKey: true, bubbles: true }));
  };
  addEventListener("keydown", decide, true); // on the window, to come before JupyterLab's own
  return () => removeEventListener("keydown", decide, true);
}
