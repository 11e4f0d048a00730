// Say so on a widget when its kernel is slow to answer or is gone. A live page loads this too, for its banner.
const LATE = 500; // milliseconds; sooner, and the picture would flicker under a slider that is dragged

// What is known of one kernel. Each widget has a copy of this script, so they share it through the kernel.
function watchOf(kernel, manager) {
  if (kernel.gtolabWatch) return kernel.gtolabWatch;
  const watch = (kernel.gtolabWatch = { stops: 0, unanswered: new Map(), listeners: new Set() });
  const tell = () => watch.listeners.forEach((listener) => listener());
  function stopped() {
    watch.stops += 1;
    tell();
    watch.unanswered.clear();
  }
  kernel.anyMessage.connect((_, { direction, msg: { header, content } }) => {
    if (direction !== "send" || header.msg_type !== "comm_msg" || content.data.content?.background) return;
    const request = { elements: [], started: false };
    watch.unanswered.set(header.msg_id, request);
    setTimeout(async () => {
      if (!watch.unanswered.has(header.msg_id)) return;
      const views = await Promise.all(Object.values((await manager.get_model(content.comm_id)).views));
      request.elements = views.map((view) => view.el);
      tell();
    }, LATE);
  });
  kernel.iopubMessage.connect((_, { header, parent_header: parent, content }) => {
    if (header.msg_type === "shutdown_reply") return stopped();
    const request = header.msg_type === "status" && watch.unanswered.get(parent.msg_id);
    if (!request) return;
    request.started = true;
    if (content.execution_state === "idle") watch.unanswered.delete(parent.msg_id);
    if (request.elements.length) tell();
  });
  kernel.statusChanged.connect((_, status) => ["restarting", "autorestarting", "dead"].includes(status) && stopped());
  kernel.disposed.connect(stopped);
  kernel.connectionStatusChanged.connect(tell);
  return watch;
}

function adviceWhenLost(hasStopped) {
  const again = document.body.dataset.voila ? "reload this page" : "choose Run ▸ Run All Cells";
  const advice = hasStopped
    ? `The lesson has stopped running. To go on, ${again}.`
    : "Check that gtolab is still running, and start it again if it is not. Then reload this page.";
  return `Not connected. ${advice} Your earlier work is kept.`;
}

// Returns a function that takes a widget's element, and keeps the explorer or answer around it marked.
function stateMarker(manager) {
  const kernel = manager.kernel;
  const watch = watchOf(kernel, manager);
  const stopsBefore = watch.stops; // a restarted kernel serves new widgets, and never the old ones

  function mark(whole) {
    const late = [...watch.unanswered.values()].filter(({ elements }) => elements.some((part) => whole.contains(part)));
    const hasStopped = watch.stops > stopsBefore;
    let [state, words] = ["", ""];
    if (hasStopped || kernel.connectionStatus !== "connected") [state, words] = ["lost", adviceWhenLost(hasStopped)];
    else if (late.some(({ started }) => started)) [state, words] = ["working", "Working…"];
    else if (late.length) [state, words] = ["waiting", "Waiting for the rest of the lesson to finish…"];
    Object.assign(whole.dataset, { gtolabState: state, gtolabSays: words });
    whole.inert = state === "lost"; // what was typed now would never be kept
  }
  return (element) => {
    watch.listeners.add(() => {
      const whole = element.closest(".gtolab-explorer") ?? element.closest(".gtolab-answer");
      if (whole) mark(whole);
    });
  };
}
