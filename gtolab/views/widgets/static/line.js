// The walk through a game: the actions so far, those on offer, and the seats still to come.
function render({ model, el }) {
  el.classList.add("gtolab-line");
  let row; // what is being added to
  const add = (tag, properties) => row.appendChild(Object.assign(document.createElement(tag), properties));

  function button(textContent, className, title, line, colour) {
    const made = add("button", { textContent, className, title, disabled: !line });
    if (colour) made.style.setProperty("--action", colour);
    made.onclick = (event) => {
      if (event.detail > 1) return; // a double click would act for the next seat, unseen
      model.set("value", line);
      model.save_changes();
    };
  }
  function show() {
    const { past, now, later } = model.get("view");
    el.replaceChildren();
    row = el;
    if (!now) return;
    button("‹ Back", "", "Take back the last action", past.at(-1)?.line);
    for (const { seat, action, line, colour } of past)
      button(`${seat} ${action}`, "gtolab-past", `Go back to the ${seat}'s decision`, line, colour);
    row = add("div", { className: "gtolab-line" }); // the question and its answers wrap as one
    add("b", { textContent: now[0].colour ? `${now[0].seat} to act:` : `${now[0].seat}:` });
    for (const { seat, action, line, colour } of now)
      button(action, colour ? "gtolab-now" : "gtolab-card", line ? "See who acts next" : "This ends the betting", line, colour);
    row = el;
    if (later.length) add("span", { textContent: "or fold to" });
    for (const { seat, line } of later) button(seat, "", `Everyone folds to the ${seat}`, line);
  }
  model.on("change:view", show);
  show();
}
export default { render };
