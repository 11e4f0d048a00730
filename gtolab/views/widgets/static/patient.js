// anywidget gives a script two seconds to load, and a busy page can take longer. The widget is then drawn, but
// every message from the kernel fails with "Failed to initialize model", so it has only the state it was made with.
// An empty message shows whether that has happened. If so, go round anywidget, and wait for what was missed.
async function catchUp(manager) {
  const model = await manager.get_model(MODEL_ID);
  try {
    await model._handle_comm_msg({ content: { data: {} } });
  } catch {
    const plainModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    await new Promise((resolve) => {
      model.comm.on_msg(async (message) => {
        await plainModel._handle_comm_msg.call(model, message);
        if (message.content.data.state?._esm) resolve(); // only the whole state has the script in it
      });
      model.comm.send({ method: "request_state" }, {});
    });
  }
}

let keepMarked, caughtUp;

export default {
  async render(context) {
    keepMarked(context.el);
    // What was missed arrives only once the whole lesson has run. Most widgets cannot be drawn without it.
    // Pictures and answer boxes can, and say so with `drawsAtOnce`.
    if (!widget.drawsAtOnce) await caughtUp;
    context.el.classList.add(...context.model.get("_dom_classes")); // anywidget misses those that come late
    return widget.render(context);
  },
  initialize(context) {
    keepMarked = stateMarker(context.model.widget_manager); // connection.js
    caughtUp = catchUp(context.model.widget_manager); // not awaited here, as it waits for this function
    return widget.initialize?.(context);
  },
};
