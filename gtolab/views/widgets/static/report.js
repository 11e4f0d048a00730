// The report on a reader's tournaments. The kernel decides what is shown; all of it is set as text.
const PART = 2 ** 20; // bytes in one message
const PAUSE = 400; // milliseconds between two requests for news
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const MARKS = { Right: "✓", Close: "≈", Mistake: "✗", Depends: "?" };

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}
function setOptions(select, options, value) {
  if (select.dataset.options !== JSON.stringify(options)) {
    select.dataset.options = JSON.stringify(options);
    select.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
  }
  select.value = value;
}
function addBar(cell, lost, share) {
  cell.className = "gtolab-lost";
  add(cell, "b", { textContent: lost || "–" });
  add(add(cell, "span"), "i").style.width = `${100 * (share || 0)}%`;
}
function addHead(table, names) {
  const row = add(add(table, "thead"), "tr");
  for (const textContent of names) add(row, "th", { textContent });
}

// A decision's lines are kept while they are unchanged, so that a click never lands on one just replaced.
function list(pane, send) {
  const table = add(pane, "table", { className: "gtolab-list" });
  addHead(table, ["Lost", "Verdict", "Cards", "Seat", "Before you", "You", "Best"]);
  const more = add(pane, "button", { textContent: "Show more", onclick: () => send("more") });
  let bodies = new Map();
  function draw(row) {
    const body = document.createElement("tbody");
    Object.assign(body, { tabIndex: 0, title: row.where, className: `gtolab-${row.verdict.toLowerCase().replace(" ", "-")}` });
    body.onclick = () => send("open", { name: row.name });
    body.onkeyup = (event) => event.key === "Enter" && body.onclick();
    const line = add(body, "tr");
    addBar(add(line, "td"), row.lost, 0);
    add(line, "td", { className: "gtolab-verdict", textContent: `${MARKS[row.verdict] ?? "!"} ${row.verdict}${row.remark && ` (${row.remark})`}` });
    const cards = add(line, "td", { className: "gtolab-cards" });
    for (const [rank, suit] of row.cards.match(/../g) ?? []) add(cards, "span", { className: `gtolab-suit-${suit}`, textContent: rank + SUITS[suit] });
    for (const textContent of [row.seat, row.before, row.action, row.best]) add(line, "td", { textContent });
    if (row.reason) {
      const under = add(body, "tr", { className: "gtolab-notes" });
      add(under, "td");
      add(under, "td", { colSpan: 6, textContent: row.reason });
    }
    return body;
  }
  return (view) => {
    const [before, most] = [bodies, Math.max(...view.rows.map((row) => row.size)) || 1];
    bodies = new Map(view.rows.map((row) => [JSON.stringify(row), row]).map(([key, row]) => [key, before.get(key) ?? draw(row)]));
    for (const [key, body] of before) if (!bodies.has(key)) body.remove();
    [...bodies.values()].forEach((body, place) => {
      if (table.tBodies[place] !== body) table.insertBefore(body, table.tBodies[place] ?? null);
      body.querySelector("i").style.width = `${(100 * view.rows[place].size) / most}%`;
    });
    more.hidden = !view.more;
  };
}

function totals(pane) {
  pane.classList.add("gtolab-totals");
  return (view) => {
    pane.replaceChildren();
    const most = Math.max(...Object.values(view.totals).flat().map((total) => total[4]));
    for (const [by, groups] of Object.entries(view.totals)) {
      const table = add(pane, "table");
      addHead(table, [by, "Mistakes", "Lost"]);
      const body = add(table, "tbody");
      for (const [name, decisions, mistakes, lost, size] of groups) {
        const line = add(body, "tr");
        for (const textContent of [name, `${mistakes} of ${decisions}`]) add(line, "td", { textContent });
        addBar(add(line, "td"), lost, size / most);
      }
    }
  };
}

function leaks(pane, send) {
  const table = add(pane, "table", { className: "gtolab-leaks" });
  addHead(table, ["Seat and situation", "Hands", "Play on: you / solver", "Raise: you / solver", "Lost", "Finding", ""]);
  const body = add(table, "tbody");
  add(pane, "small", { textContent: "The solver held the same cards in the same spots, so a run of bad cards is no leak. ± is how many points apart chance alone could put you." });
  let drawn;
  return (view) => {
    if (drawn === (drawn = JSON.stringify(view.leaks))) return;
    body.replaceChildren();
    for (const { leak, hands, plays, raises, lost, finding } of view.leaks) {
      const line = add(body, "tr", { className: finding.startsWith("You") ? "gtolab-leak" : "" });
      for (const textContent of [leak, hands, plays, raises, lost || "–", finding]) add(line, "td", { textContent });
      add(add(line, "td"), "button", { textContent: "Drill", ariaLabel: `Drill ${leak}`, onclick: () => send("drill", { leak }) });
    }
  };
}

// The boxes of the stakes are a widget of their own, which report.css shows under this pane.
function prizes(pane, send) {
  pane.classList.add("gtolab-prizes");
  const top = add(pane, "div", { className: "gtolab-row" });
  const which = add(top, "select", { ariaLabel: "The tournament that these boxes are for" });
  which.onchange = () => send("edit", { event: which.value });
  const remove = add(top, "button", { textContent: "Remove its hands", onclick: () => send("remove", { event: which.value }) });
  const question = add(pane, "div", { className: "gtolab-warning", role: "status" });
  return (view) => {
    setOptions(which, view.events, view.edited);
    remove.hidden = view.example;
    question.hidden = !view.question;
    question.textContent = view.question;
  };
}

function initialize({ model }) {
  function ask() {
    const tick = model.get("tick");
    if (tick) setTimeout(() => model.send({ do: "tick", tick }), PAUSE);
  }
  model.on("change:tick", ask);
  ask();
}

function render({ model, el }) {
  el.classList.add("gtolab-report", "mathjax_ignore");
  const send = (action, details = {}, buffers = []) => model.send({ do: action, ...details }, undefined, buffers);
  const back = add(el, "div", { className: "gtolab-row gtolab-back" });
  add(back, "button", { textContent: "← Back to the report", onclick: () => send("close") });
  const where = add(back, "span");
  const main = add(el, "div");
  const bar = add(main, "div", { className: "gtolab-row gtolab-drop" });
  const picker = add(bar, "input", { type: "file", multiple: true, hidden: true });
  add(bar, "button", { className: "gtolab-primary", textContent: "Add hand histories", onclick: () => picker.click() });
  const status = add(bar, "span", { className: "gtolab-status", role: "status" });
  const progress = add(bar, "progress");
  const going = add(bar, "button", { onclick: () => send(model.get("view").going ? "stop" : "go on") });
  const chosen = add(bar, "select", { ariaLabel: "Tournament", onchange: () => send("choose", { event: chosen.value }) });
  let downloading = false;
  add(bar, "button", { textContent: "CSV", onclick: () => ((downloading = true), send("csv")) });
  const notices = add(main, "div", { className: "gtolab-notices", role: "status" });
  const summary = add(main, "div", { className: "gtolab-summary" });
  const stakes = add(main, "div", { className: "gtolab-stakes" });
  const strip = add(main, "div", { className: "gtolab-tabs", role: "tablist" });
  const tabs = Object.entries({ Decisions: list, Leaks: leaks, Totals: totals, Prizes: prizes }).map(([textContent, make], place) => {
    const button = add(strip, "button", { textContent, role: "tab", onclick: () => open(place) });
    const pane = add(main, "div", { className: "gtolab-pane" });
    return { button, pane, update: make(pane, send) };
  });
  function open(place) {
    tabs.forEach(({ button, pane }, at) => ((button.ariaSelected = at === place), (pane.hidden = at !== place)));
  }

  let refused = []; // files that were never sent
  async function upload(files) {
    refused = [];
    for (const file of files) {
      status.textContent = `Reading ${file.name}…`;
      try {
        if (file.size > model.get("most_bytes")) throw new Error("It is too big. Add one night's files at a time.");
        const data = await file.arrayBuffer();
        for (let at = 0; at === 0 || at < data.byteLength; at += PART) send("part", { first: at === 0 }, [data.slice(at, at + PART)]);
        send("file", { name: file.name });
      } catch (error) {
        refused.push(["error", `${file.name}: ${error instanceof DOMException ? "It cannot be opened. If it is a folder, add the files in it." : error.message}`]);
      }
    }
    send("added");
  }
  picker.onchange = () => upload([...picker.files]).then(() => (picker.value = "")); // the same file may come again
  for (const kind of ["dragenter", "dragover", "dragleave", "drop"]) {
    el.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // or JupyterLab takes the file
      bar.classList.toggle("gtolab-dropping", kind === "dragover");
      if (kind === "drop") upload([...event.dataTransfer.files]);
    });
  }
  model.on("msg:custom", (message, buffers) => {
    if (message.added) return show();
    if (!downloading) return; // another view asked
    downloading = false;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download: "review.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  function show() {
    const [view, opened] = [model.get("view"), model.get("opened")];
    notices.replaceChildren();
    for (const [kind, textContent] of [...refused, ...model.get("notices")]) add(notices, "div", { className: `gtolab-${kind}`, textContent });
    if (!view.rows) return;
    el.classList.toggle("gtolab-opened", !!opened);
    [back.hidden, main.hidden, where.textContent] = [!opened, !!opened, opened];
    const finished = view.done === view.hands;
    status.textContent = finished ? "or drop files or zips here" : `${view.done} of ${view.hands} hands`;
    Object.assign(progress, { hidden: finished, max: view.hands || 1, value: view.done });
    Object.assign(going, { hidden: finished, textContent: view.going ? "Stop" : "Go on" });
    setOptions(chosen, [["", `All ${view.events.length} tournaments`], ...view.events], view.chosen);
    chosen.hidden = view.events.length < 2;
    summary.textContent = (view.example ? "An example: " : "") + view.summary;
    stakes.textContent = view.stakes;
    for (const tab of tabs) tab.update(view);
  }
  for (const trait of ["view", "notices", "opened"]) model.on(`change:${trait}`, show);
  open(0);
  show();
}
export default { initialize, render };
