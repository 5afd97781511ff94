// Starts a view in a notebook.

export default {
  async render({ model, el }) {
    const line = await model.widget_manager.get_model(model.get("_line").replace("IPY_MODEL_", ""));
    const send = (content, buffers) => {
      try {
        line.send(content, undefined, buffers);
      } catch {
        // A dead kernel refuses the message, and the wait for an answer runs out.
      }
    };
    const view = new LiveView(el, send);
    view.cells = () => cellsAround(model);
    const saving = new Saving(view, model.widget_manager.context, line.get("view"));
    const hear = (content, buffers) => (content.saved ? saving.keep(content.saved) : view.receive(content, buffers));
    line.on("msg:custom", hear);
    shareKeys(el, view.signal);
    return () => {
      line.off("msg:custom", hear);
      view.close();
    };
  },
};
