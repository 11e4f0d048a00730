// An exercise's answer: a box with a Check button, or a button for each option. The kernel writes the reply.
function render({ model, el }) {
  el.classList.add("gtolab-answer", "mathjax_ignore");
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const [entry, reply] = [add(el, "div", { className: "gtolab-entry" }), add(el, "div", { role: "status" })];
  function send(value) {
    model.set("value", value);
    model.save_changes();
  }
  add(entry, "span", { textContent: "Your answer" });
  const options = model.get("options");
  const buttons = options.map((option) => add(entry, "button", { textContent: option, onclick: () => send(option) }));
  const box = options.length ? null : add(entry, "input", { type: "text", ariaLabel: "Your answer", spellcheck: false });
  if (box) {
    const check = (box.onchange = () => send(box.value));
    box.oninput = showReply;
    box.onkeyup = (event) => event.key === "Enter" && check(); // JupyterLab swallows the key press
    add(entry, "button", { textContent: "Check", onclick: check });
  }
  // A reply stands only beside the answer that it judged.
  function showReply() {
    reply.innerHTML = model.get("reply");
    reply.style.visibility = (box ? box.value : model.get("value")) === model.get("judged") ? "" : "hidden";
  }
  function showAnswer() {
    if (box) box.value = model.get("value");
    for (const button of buttons) button.ariaPressed = button.textContent === model.get("value");
  }
  model.on("change:value", showAnswer);
  for (const trait of ["value", "judged", "reply"]) model.on(`change:${trait}`, showReply);
  showAnswer();
  showReply();
}
export default { render, drawsAtOnce: true };
