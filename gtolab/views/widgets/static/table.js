// A reader's own table and its stakes. Boxes go to the kernel as typed; it reads them and explains what it cannot.
function render({ model, el }) {
  el.classList.add("gtolab-table");
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const top = add(el, "div", { className: "gtolab-table-top" });
  const seats = add(top, "div", { className: "gtolab-seats" });
  const pastes = add(top, "div", { className: "gtolab-pastes" });
  const settings = add(el, "div", { className: "gtolab-settings" });
  const has = (name) => name in model.get("value") && !model.get("view").hidden.includes(name);
  let layout = null;
  let refreshers = [];

  function change(edit) {
    const before = model.get("value");
    const value = { ...structuredClone(before), ...(has("stacks") && { paste: "", said: [] }) };
    edit(value);
    // The big blind that a paste asked for completes it, so what was said of the paste still stands.
    if (value.big_blind && !before.big_blind) value.said = before.said;
    if (value.prizes !== before.prizes && value.left && has("left")) value.said = [`Players left is still ${value.left}.`];
    model.set("value", value);
    model.save_changes();
  }
  const paste = (text) => model.send({ paste: text });

  // A box is rewritten only when its own text has changed, so that typing in it is never lost.
  function bind(input, read, store) {
    let shown = null;
    refreshers.push((value) => read(value) !== shown && (input.value = shown = read(value)));
    input.onchange = () => input.value !== shown && store(input.value);
    if (input.tagName !== "INPUT") return input;
    input.onkeyup = (event) => { // JupyterLab swallows the key press
      if (event.key !== "Enter") return;
      input.onchange();
      input.select(); // so that the next number replaces this one
    };
    input.onfocus = () => input.select();
    return input;
  }
  function setting(parent, name, words, tag, properties) {
    if (!has(name)) return;
    const label = add(parent, "label");
    const text = add(label, "span");
    refreshers.push((value) => (text.textContent = words(value)));
    const input = add(label, tag, { name, spellcheck: false, ...properties });
    return bind(input, (value) => value[name], (typed) => change((value) => (value[name] = typed)));
  }
  const box = (name, words, placeholder, title, className = "") =>
    setting(settings, name, typeof words === "string" ? () => words : words, "input", { type: "text", placeholder, title, className });
  function select(name, words, options, title = "") {
    const menu = setting(settings, name, () => words, "select", { title });
    if (menu) options.forEach((value) => add(menu, "option", { value, textContent: value.replace("heads", "bounties") }));
  }
  function seatBox(row, list, i, ariaLabel, placeholder) {
    const input = add(row, "input", { type: "text", ariaLabel, placeholder, spellcheck: false });
    bind(input, (value) => value[list][i] ?? "", (typed) => change((value) => (value[list][i] = typed)));
    refreshers.push(() => input.classList.toggle("gtolab-millions", input.value.length > 6));
    if (list !== "stacks") return;
    input.onpaste = (event) => {
      const text = event.clipboardData.getData("text").trim();
      if (!/[\n\t;]|, /.test(text)) return;
      event.preventDefault(); // a whole list, dropped into one seat
      paste(text);
    };
  }
  const lists = (value) => [value.stacks, value.bounties, value.names].filter((list) => list?.length);
  const lessonsPrizes = (value) => value.prizes?.trim() === model.get("view").lesson?.prizes;
  const lessonsLeft = (value) => (lessonsPrizes(value) && model.get("view").lesson.left) || "";

  function drawSeats(names) {
    const rows = names.length > 6 ? 3 : 2;
    for (let first = 0; first < names.length; first += rows) {
      const column = add(seats, "div", { className: has("bounties") ? "gtolab-with-bounties" : "" });
      add(column, "span");
      const stack = add(column, "small");
      refreshers.push((value) => (stack.textContent = value.unit === "chips" || !has("unit") ? "Chips" : "Stack (bb)"));
      if (has("bounties")) {
        const bounty = add(column, "small");
        refreshers.push((value) => (bounty.textContent = value.heads === "cash halves" ? "Cash half" : "Bounty"));
      }
      names.slice(first, first + rows).forEach((name, n) => {
        const label = add(column, "b");
        refreshers.push(({ names }) => (label.textContent = (!has("unit") && names[first + n]) || name));
        refreshers.push(({ names }) => (label.title = names[first + n] ?? ""));
        seatBox(column, "stacks", first + n, `${name} stack`, "");
        const blank = model.get("view").event && !model.get("value").prizes.trim() ? "usual" : "";
        if (has("bounties")) seatBox(column, "bounties", first + n, `${name} bounty`, blank);
      });
    }
  }
  function drawPaste() {
    const example = has("bounties") ? "14 ($100), 9 ($600), 30 ($250)" : "25, 40, 18";
    const label = add(pastes, "label");
    add(label, "span", { textContent: "Paste stacks" });
    const area = add(label, "textarea", { name: "paste", placeholder: `${example}, or a lobby's list`, spellcheck: false });
    bind(area, (value) => value.paste, (text) => {
      area.value = model.get("value").paste === text ? text : "";
      paste(text);
    });
    area.onpaste = () => setTimeout(area.onchange);
    area.onkeyup = (event) => event.key === "Enter" && /, /.test(area.value) && area.onchange();
  }
  function drawPrizes() {
    const { event } = model.get("view");
    const placeholder = event ? `${event}. Paste your own.` : "From the lobby, first place down";
    const prizes = setting(pastes, "prizes", () => "Prizes", "textarea", { placeholder });
    if (!prizes) return;
    // A pasted list replaces the old one, unless it goes on a new line at the end.
    const atEnd = () => prizes.selectionStart === prizes.value.length;
    prizes.onpaste = (event) => {
      const text = event.clipboardData.getData("text").trim();
      if (/[\n\t;]|, |\d\D* \D*\d/.test(text) && !(atEnd() && prizes.value.endsWith("\n"))) prizes.select();
      setTimeout(prizes.onchange);
    };
    // Enter enters the list. Only at the end does it also start a line, so that it never cuts a number in two.
    prizes.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && !atEnd() && event.preventDefault());
    prizes.onkeyup = (event) => event.key === "Enter" && prizes.onchange();
  }
  function drawBlinds(names) {
    const label = add(settings, "label");
    add(label, "span", { textContent: has("unit") ? "Seats" : "Players" });
    const count = add(label, "select", { name: "seats" });
    Object.keys(model.get("view").seats).forEach((n) => add(count, "option", { textContent: n }));
    count.value = names.length;
    // Seats come and go under the gun, so that the others keep their names. A new one copies its neighbour.
    count.onchange = () => change((value) => lists(value).forEach((list) => {
      while (list.length > count.value) list.shift();
      while (list.length < count.value) list.unshift(list === value.names ? "" : list[0]);
    }));
    const title = "Deal the next hand: the big blind becomes the small blind";
    const onclick = () => change((value) => lists(value).forEach((list) => list.push(list.shift())));
    if (has("unit")) add(settings, "button", { textContent: "Move button", title, onclick });
    select("unit", "Stacks in", ["big blinds", "chips"]);
    if (model.get("value").unit === "chips") box("big_blind", "Big blind", "", "In chips");
    const posted = "In the unit of the stacks, or like 0.125 bb";
    box("small_blind", "Small blind", "half", posted);
    box("ante", "Ante each", "none", posted);
    box("big_blind_ante", "BB ante", "none", posted);
  }
  function drawStakes() {
    select("heads", "Bounties are", ["whole heads", "cash halves"], "A knockout pays only part of a bounty in cash. Many sites show just that part.");
    box("cash", "% in cash", "", "50 in most PKOs; 100 in a plain knockout", "gtolab-short");
    box("entrants", "Entrants", "estimate", "With re-entries. With the starting stack, this gives the stacks at other tables");
    box("stack", "Starting stack", "unknown", "In chips");
    box("head", "Starting bounty", "estimate", "The whole bounty, or 0 if there are none");
    const blank = has("entrants") ? "estimate" : lessonsLeft(model.get("value")) || "this table";
    box("left", "Players left", blank, "In the whole event, this table included");
    drawPlayersLeft(model.get("view").hands ?? []);
    if (!elsewhere(model.get("value"))) return;
    box("average", "Average stack", "as here", "The lobby's, in the unit of the stacks");
    const head = (value) => `Average ${value.heads === "cash halves" ? "cash half" : "bounty"} elsewhere`;
    box("mean_head", head, model.get("view").event && !model.get("value").prizes.trim() ? "usual" : "as here", "On the players at other tables");
  }
  function drawPlayersLeft(hands) {
    if (!hands.length) return;
    const list = add(settings, "div", { className: "gtolab-left" });
    for (const [key, words] of hands) setting(list, key, () => `Players left at ${words}`, "input", { type: "text", placeholder: "estimate" });
    const another = add(list, "select", { ariaLabel: "Add the players left at another hand" });
    for (const [value, textContent] of [["", "Add another hand, such as the bubble…"], ...hands]) add(another, "option", { value, textContent });
    another.onchange = () => another.value && change((value) => (value[another.value] ??= ""));
  }
  const elsewhere = (value) => Boolean(value.left || lessonsLeft(value) || value.average || value.mean_head);

  function show() {
    const value = model.get("value");
    const names = has("unit") ? model.get("view").seats[value.stacks.length] : value.stacks?.map((_, i) => `Player ${i + 1}`);
    const wanted = JSON.stringify([names, Object.keys(value), value.unit, elsewhere(value), !value.prizes?.trim(), lessonsLeft(value), model.get("view")]);
    if (wanted !== layout) {
      const focused = el.contains(document.activeElement) ? document.activeElement : null;
      layout = wanted;
      refreshers = [];
      [seats, pastes, settings].forEach((part) => part.replaceChildren());
      if (names) {
        drawSeats(names);
        drawPaste();
        drawBlinds(names);
      }
      drawPrizes();
      drawStakes();
      refreshers.forEach((refresh) => refresh(value));
      const same = (input) => input.name === focused?.name && input.ariaLabel === focused?.ariaLabel;
      [...el.querySelectorAll("input, select, textarea")].find(same)?.focus();
    }
    refreshers.forEach((refresh) => refresh(value));
  }
  const soon = () => setTimeout(show); // once the cursor has reached the box that the reader clicked
  model.on("change:value", soon);
  model.on("change:view", soon);
  show();
}
export default { render };
