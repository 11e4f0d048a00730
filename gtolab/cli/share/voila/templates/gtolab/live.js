// A live page's bar, its banner, and the reader's place in it.
document.getElementById("gtolab-code").href = location.pathname.replace("/voila/render/", "/lab/tree/");
document.getElementById("gtolab-theme").onclick = ({ target }) => {
  document.cookie = `gtolab-theme=${target.value}; path=/; max-age=31536000; samesite=strict`;
  location.reload();
};

const cells = () => [...document.querySelectorAll("[cell-index]")];

// The banner stands outside the lesson, which Voila hides until its scripts have loaded.
const banner = document.body.appendChild(document.getElementById("gtolab-state"));
let wasConnected = false;
async function state() {
  const manager = window.jupyterapp?.widgetManager;
  if (!manager) {
    const serverAnswers = await fetch(`${document.body.dataset.baseUrl}../api`).then(Boolean, () => false);
    return serverAnswers ? ["loading", "Loading the lesson…"] : ["lost", adviceWhenLost(false)];
  }
  const hasStopped = watchOf(manager.kernel, manager).stops > 0; // connection.js
  const toCome = document.querySelectorAll(".voila-skeleton-container").length;
  const connection = manager.kernel.connectionStatus;
  wasConnected ||= connection === "connected";
  if (hasStopped || connection === "disconnected" || (connection === "connecting" && wasConnected)) {
    return ["lost", adviceWhenLost(hasStopped)];
  }
  const done = Math.floor(100 * (1 - toCome / cells().length));
  return toCome ? ["loading", `Loading the lesson: ${done}%. The controls may be slow until it is done.`] : ["ready", ""];
}
async function showState() {
  const [name, words] = await state();
  if (banner.textContent !== words) banner.textContent = words;
  document.body.dataset.gtolabPage = name;
  setTimeout(showState, 400);
}
showState();

// Results arrive after the words and push them down. So until the reader moves, hold their place in sight:
// where they were before Back or a reload, or else the heading that a link names.
const placeKey = `gtolab place ${location.pathname}`;
const isReturn = performance.getEntriesByType("navigation")[0].type !== "navigate";
const place = isReturn && JSON.parse(sessionStorage.getItem(placeKey));
history.scrollRestoration = "manual";
const holder = new ResizeObserver(() => {
  if (place) scrollBy(0, (cells()[place.cell]?.getBoundingClientRect().top ?? place.top) - place.top);
  else document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
});
holder.observe(document.querySelector(".gtolab-nav").parentElement);
for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, () => holder.disconnect(), true);
addEventListener("beforeunload", () => {
  const cell = cells().findIndex((each) => each.getBoundingClientRect().bottom > 0);
  if (cell >= 0) sessionStorage.setItem(placeKey, JSON.stringify({ cell, top: cells()[cell].getBoundingClientRect().top }));
});
