// Starts a script, with the line that carries its state and messages.

export default {
  async render({ model, el }) {
    const line = await model.widget_manager.get_model(model.get("_line").replace("IPY_MODEL_", ""));
    const listeners = [];
    const listen = (event, listener) => {
      line.on(event, listener);
      listeners.push([event, listener]);
    };
    const send = (content, buffers) => {
      try {
        line.send(content, undefined, buffers);
      } catch {
        // A dead kernel refuses the message, and the wait for an answer runs out.
      }
    };
    const end = render(
      {
        get: (name) => line.get("state")[name],
        send,
        notebook: () => model.widget_manager.context?.model,
        onMessage: (listener) => listen("msg:custom", listener),
        onChange: (listener) => listen("change:state", listener),
      },
      el,
    );
    return () => {
      listeners.forEach((pair) => line.off(...pair));
      end?.();
    };
  },
};
