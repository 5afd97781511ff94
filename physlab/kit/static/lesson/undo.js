// A button that brings back a deleted cell. It undoes nothing else, since undoing a new cell would lose what is in it.

function offerUndo({ sharedModel }) {
  const history = sharedModel.undoManager;
  const look = () => {
    const last = history.undoStack.at(-1)?.undoStack.at(-1); // Yjs keeps a stack for each document
    show({ canUndo: last?.insertions.clients.size === 0 });
  };
  for (const event of ["stack-item-added", "stack-item-updated", "stack-item-popped"]) history.on(event, look);
  button("undo").onclick = () => jupyterapp.commands.execute("notebook:undo-cell-action");
}
