// A number can be typed over a slider's readout, and ipywidgets moves it into range without a word. Say so.
if (!globalThis.gtolabWatchesReadouts) {
  globalThis.gtolabWatchesReadouts = true;
  const typed = new WeakMap();
  const readout = ({ target }) => target.closest?.(".gtolab-control .widget-readout");
  function compare(event) {
    const box = readout(event);
    if (!typed.has(box) || (event.type === "keyup" && event.key !== "Enter")) return;
    const wanted = typed.get(box);
    typed.delete(box);
    setTimeout(() => {
      const shown = box.textContent.trim();
      if (shown === wanted || Number(shown) === Number(wanted)) return;
      box.closest(".gtolab-control").dataset.moved = `This slider has no ${wanted.slice(0, 20)}, so it stands at ${shown}.`;
    }, 100);
  }
  const forget = ({ target }) => delete target.closest?.(".gtolab-bar")?.querySelector("[data-moved]")?.dataset.moved;
  document.addEventListener("input", (event) => readout(event) && typed.set(readout(event), event.target.textContent.trim()), true);
  for (const type of ["keyup", "focusout"]) document.addEventListener(type, compare, true);
  for (const type of ["pointerdown", "input"]) document.addEventListener(type, forget, true);
}
