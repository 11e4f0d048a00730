// The editable payoff table. Cells go to the kernel as typed; it reads them and explains what it cannot.
function render({ model, el }) {
  el.classList.add("gtolab-matrix");
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const problem = add(el, "div", { className: "gtolab-error" }); // what the kernel says of a paste
  let drawn = null;

  function change(edit, redraw) {
    const value = structuredClone(model.get("value"));
    edit(value);
    problem.textContent = "";
    if (!redraw) drawn = JSON.stringify(value); // rebuilding the table would take the cursor away
    model.set("value", value);
    model.save_changes();
  }
  function field(cell, value, className, ariaLabel, store, row = 0, column = 0) {
    const input = add(cell, "input", { value, className, ariaLabel, spellcheck: false });
    input.onchange = () => change((table) => store(table, input.value));
    input.onkeyup = (event) => { // JupyterLab swallows the key press
      if (event.key !== "Enter") return;
      input.onchange();
      input.select(); // so that the next number replaces this one
    };
    input.onpaste = (event) => {
      const text = event.clipboardData.getData("text");
      const isBlock = className === "gtolab-name" ? /[\t\n]/ : /[\t\n;]|\d%?,? +[-\d]/;
      if (!isBlock.test(text.trim())) return;
      event.preventDefault();
      model.send({ text, row, column });
    };
    if (className === "gtolab-name") return void (input.size = Math.max(value.length, 6));
    input.onfocus = () => input.select();
    input.onkeydown = (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step || isNaN(input.value)) return;
      event.preventDefault();
      const digits = (input.value.split(".")[1] ?? "").length;
      input.value = (Number(input.value) + step / 10 ** digits).toFixed(digits);
      input.onchange();
    };
  }
  function button(cell, textContent, title, edit) {
    add(cell, "button", { textContent, title, onclick: () => change(edit, true) });
  }
  function fresh(names, word) {
    let number = names.length + 1;
    while (names.includes(`${word} ${number}`)) number++;
    return `${word} ${number}`;
  }
  function show() {
    if (drawn === JSON.stringify(model.get("value"))) return;
    drawn = JSON.stringify(model.get("value"));
    const { rows, columns, cells } = model.get("value");
    const { resizable } = model.get("view");
    el.replaceChildren();
    const table = add(el, "table");
    el.append(problem);
    const head = add(table, "tr");
    add(head, "th", { textContent: model.get("description") });
    columns.forEach((name, j) => field(add(head, "td"), name, "gtolab-name", "Column name", (t, v) => (t.columns[j] = v)));
    rows.forEach((name, i) => {
      const row = add(table, "tr");
      field(add(row, "td"), name, "gtolab-name", "Row name", (t, v) => (t.rows[i] = v));
      cells[i].forEach((cell, j) =>
        field(add(row, "td"), cell, "gtolab-payoff", `${name} against ${columns[j]}`, (t, v) => (t.cells[i][j] = v), i, j));
      if (resizable && rows.length > 1)
        button(add(row, "td"), "×", "Remove this row", (t) => [t.rows, t.cells].forEach((list) => list.splice(i, 1)));
    });
    if (!resizable) return;
    // A new row or column copies the last, so that it changes nothing until it is edited.
    button(add(head, "td"), "+ column", "Add a column", (t) => {
      t.columns.push(fresh(t.columns, "column"));
      t.cells.forEach((row) => row.push(row.at(-1)));
    });
    const foot = add(table, "tr");
    button(add(foot, "td"), "+ row", "Add a row", (t) => {
      t.rows.push(fresh(t.rows, "row"));
      t.cells.push([...t.cells.at(-1)]);
    });
    if (columns.length > 1)
      columns.forEach((_, j) =>
        button(add(foot, "td"), "×", "Remove this column", (t) => [t.columns, ...t.cells].forEach((list) => list.splice(j, 1))));
  }
  model.on("change:value", show);
  model.on("msg:custom", (said) => (problem.textContent = said.problem));
  show();
}
export default { render };
