// A button that brings back a deleted cell. It undoes nothing else, since undoing a new cell would lose what is in it.

function offerUndo({ sharedModel }, commands) {
  const history = sharedModel.undoManager;
  const look = () => show({ canUndo: history.undoStack.at(-1)?.insertions.clients.size === 0 });
  for (const event of ["stack-item-added", "stack-item-updated", "stack-item-popped", "stack-cleared"]) history.on(event, look);
  button("undo").onclick = () => commands.execute("notebook:undo-cell-action");
}
