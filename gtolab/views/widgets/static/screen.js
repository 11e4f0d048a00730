// The output area: notices, a progress bar, the kernel's SVG, and a tooltip that follows the pointer.
// A background message leaves the picture true while it waits, so connection.js does not fade it.
function initialize({ model }) {
  let resting;
  function answer() {
    if (model.get("turn")) model.send({ turn: model.get("turn"), background: model.get("going") });
  }
  function wait() {
    clearTimeout(resting);
    resting = setTimeout(() => model.send({ rest: true, background: true }), 600);
  }
  model.on("change:turn", answer);
  for (const trait of ["html", "notices", "turn"]) model.on(`change:${trait}`, wait);
  answer();
}

function render({ model, el }) {
  el.classList.add("gtolab-output", "mathjax_ignore");
  el.innerHTML = `<div class="gtolab-notices" role="status"></div>
    <div class="gtolab-progress" hidden><progress></progress><span></span><button>Stop</button></div>
    <div class="gtolab-page"></div><div class="gtolab-tip" hidden></div>`;
  const [notices, progress, page, tip] = el.children;
  const [bar, words, stop] = progress.children;
  const fitter = fitting(el, page, notices); // fit.js

  function showPage() {
    page.innerHTML = model.get("html");
    tip.hidden = true;
    fitter.fit();
  }
  function showState() {
    const [fraction, text] = model.get("progress") ?? [];
    const sharpening = model.get("going");
    progress.hidden = fraction === undefined && !sharpening;
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
    const rough = model.get("rough") && sharpening;
    words.textContent = rough ? "Rough answer: still solving, so the figures will change" : (text ?? "");
    el.classList.toggle("gtolab-rough", !!model.get("rough"));
    stop.hidden = !sharpening;
    el.classList.toggle("gtolab-working", model.get("turn") > 0);
    notices.replaceChildren(
      ...(model.get("notices") ?? []).map(([kind, textContent]) =>
        Object.assign(document.createElement("div"), { className: `gtolab-${kind}`, textContent })),
    );
    page.classList.toggle("gtolab-stale", (!progress.hidden && !sharpening) || !!notices.querySelector(".gtolab-error"));
  }
  stop.onclick = () => model.send({ stop: true });
  page.addEventListener("pointermove", (event) => {
    tip.textContent = event.target.dataset.tip ?? "";
    tip.hidden = !tip.textContent;
    const box = el.getBoundingClientRect();
    const beside = (at, size, room) => Math.max(0, at + 16 + size > room ? at - 12 - size : at + 16) + "px";
    tip.style.left = beside(event.clientX - box.left, tip.offsetWidth, box.width);
    tip.style.top = beside(event.clientY - box.top, tip.offsetHeight, box.height);
  });
  page.addEventListener("pointerleave", () => (tip.hidden = true));
  model.on("change:html", showPage);
  for (const trait of ["notices", "progress", "going", "rough", "turn"]) model.on(`change:${trait}`, showState);
  model.on("change:notices", fitter.fit);
  showState();
  showPage();
  return fitter.stop;
}
export default { initialize, render, drawsAtOnce: true };
