// anywidget gives a script two seconds to load, and a busy page can take longer. The widget is then drawn, but
// every message from the kernel fails with "Failed to initialize model", so its results never appear.
// An empty message shows whether that has happened. If so, go round anywidget, and ask for what was missed.
async function listenIfLate(manager) {
  const model = await manager.get_model(MODEL_ID);
  try {
    await model._handle_comm_msg({ content: { data: {} } });
  } catch {
    const plainModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg((message) => plainModel._handle_comm_msg.call(model, message));
    model.comm.send({ method: "request_state" }, {});
  }
}

let keepMarked;

export default {
  render(context) {
    keepMarked(context.el);
    return widget.render(context);
  },
  initialize(context) {
    keepMarked = stateMarker(context.model.widget_manager); // connection.js
    listenIfLate(context.model.widget_manager); // not awaited, as it waits for this function
    return widget.initialize?.(context);
  },
};
