// @ts-check
"use strict";

/**
 * @typedef {{file: string, width: number, height: number}} Picture
 * @typedef {{frame: number, kind: string, message: string, pixels?: number, box?: number[],
 *            expected?: Picture, actual?: Picture, difference?: Picture}} Frame
 * @typedef {{first: number, last: number, worst?: Frame}} Bar
 * @typedef {{expected: string, actual: string, summary: string, passed: boolean, different: number, worst: number | null,
 *            bars: Bar[], frames: Frame[]}} Results
 */

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Results} */
const report = JSON.parse(find("#data").textContent ?? "");
const roles = /** @type {const} */ (["expected", "actual", "difference"]);
const panes = find("#panes");
const slider = /** @type {HTMLInputElement} */ (find("#slider"));
const chooser = /** @type {HTMLSelectElement} */ (find("#frame"));
const modeButtons = Array.from(find("#modes").querySelectorAll("button"));

// `zoom` is null while the picture is fitted; `x` and `y` are the point of it in the middle of each pane.
const view = {index: 0, mode: "side", zoom: /** @type {number | null} */ (null), x: 0, y: 0, blinking: true};

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {() => {width: number, height: number}} */
function frameSize() {
  const pictures = roles.map((role) => report.frames[view.index][role]);
  return {
    width: Math.max(...pictures.map((picture) => picture?.width ?? 1)),
    height: Math.max(...pictures.map((picture) => picture?.height ?? 1)),
  };
}

/** @type {(width: number, height: number) => number} */
const zoomToFit = (width, height) =>
  Math.min(find("#expected").clientWidth / width, find("#expected").clientHeight / height);

/** @type {() => number} */
const currentZoom = () => view.zoom ?? zoomToFit(frameSize().width, frameSize().height);

/** @type {() => void} */
function layOut() {
  const frame = report.frames[view.index];
  const {width, height} = frameSize();
  const zoom = currentZoom();
  view.x = view.zoom ? clamp(view.x, 0, width) : width / 2;
  view.y = view.zoom ? clamp(view.y, 0, height) : height / 2;
  /** @type {(element: HTMLElement, box: number[]) => void} */
  const place = (element, [x, y, w, h]) => {
    element.style.left = `calc(50% + ${(x - view.x) * zoom}px)`;
    element.style.top = `calc(50% + ${(y - view.y) * zoom}px)`;
    element.style.width = `${w * zoom}px`;
    element.style.height = `${h * zoom}px`;
  };
  for (const role of roles) place(find(`#${role} img`), [0, 0, frame[role]?.width ?? 0, frame[role]?.height ?? 0]);
  if (frame.box) place(find("#bounds"), frame.box);
  panes.classList.toggle("enlarged", zoom > 1);
  panes.style.setProperty("--split", `${slider.value}%`);
  find("#zoom").textContent = `${Math.round(zoom * 100)}%`;
}

/** @type {(index: number) => void} */
function showFrame(index) {
  view.index = chooser.selectedIndex = clamp(index, 0, report.frames.length - 1);
  const frame = report.frames[view.index];
  for (const role of roles) {
    const picture = frame[role];
    const image = find(`#${role} img`);
    image.hidden = !picture;
    if (picture) image.setAttribute("src", picture.file);
    const absent = frame.kind === (role === "expected" ? "extra" : "missing") ? "No such frame" : "Only its hash is known";
    find(`#${role} p`).textContent = picture ? "" : role === "difference" ? "No pixels to compare" : absent;
  }
  find("#bounds").hidden = !frame.pixels;
  find("#find").toggleAttribute("disabled", !frame.pixels);
  find("#detail").textContent = `Frame ${frame.frame}: ${frame.message}`;
  report.bars.forEach((bar, i) => find("#timeline").children[i].classList.toggle("current", holds(bar, frame)));
  layOut();
}

/** @type {(mode: string) => void} */
function showMode(mode) {
  panes.classList.replace(view.mode, mode);
  view.mode = mode;
  view.blinking = true;
  for (const button of modeButtons) button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
  layOut();
}

/** @type {(zoom: number | null) => void} */
function zoomTo(zoom) {
  view.zoom = zoom && clamp(zoom, 1 / 64, 64);
  layOut();
}

/** @type {(dx: number, dy: number) => void} In pixels of the screen. */
function pan(dx, dy) {
  view.x += dx / currentZoom();
  view.y += dy / currentZoom();
  layOut();
}

/** @type {() => void} */
function findChange() {
  const {box, pixels} = report.frames[view.index];
  if (!box || !pixels) return;
  const [x, y, width, height] = box;
  view.x = x + width / 2;
  view.y = y + height / 2;
  zoomTo(Math.min(zoomToFit(width, height) * 0.8, 24));
}

/** @type {(percent: number) => void} */
function slide(percent) {
  slider.valueAsNumber += percent;
  showMode("slider");
}

/** @type {(bar: Bar, frame: Frame) => boolean} */
const holds = (bar, frame) => bar.first <= frame.frame && frame.frame <= bar.last;

/** @type {() => void} */
function showWorst() {
  showFrame(report.frames.findIndex((frame) => frame.frame === report.worst));
}

/** @type {() => void} */
function drawTimeline() {
  const timeline = find("#timeline");
  const most = Math.max(1, ...report.bars.map((bar) => bar.worst?.pixels ?? 0));
  const hint = report.different ? "Differing pixels per frame. A dot marks a frame that has pictures." : "";
  for (const bar of report.bars) {
    const column = timeline.appendChild(document.createElement("div"));
    const fill = column.appendChild(document.createElement("i"));
    const frames = bar.first === bar.last ? `Frame ${bar.first}` : `Frames ${bar.first}–${bar.last}`;
    const text = bar.worst ? `Frame ${bar.worst.frame}: ${bar.worst.message}` : `${frames}: no difference`;
    column.className = bar.worst?.kind ?? "same";
    column.classList.toggle("pictured", report.frames.some((frame) => holds(bar, frame)));
    if (bar.worst) fill.style.height = `${100 * (bar.worst.pixels ?? most) / most}%`;
    column.onpointerenter = () => find("#readout").textContent = text;
    column.onclick = () => {
      const distances = report.frames.map((frame) => Math.abs(frame.frame - (bar.worst?.frame ?? bar.first)));
      if (distances.length) showFrame(distances.indexOf(Math.min(...distances)));
    };
  }
  timeline.classList.toggle("sparse", report.bars.length <= 150);
  timeline.onpointerleave = () => find("#readout").textContent = hint;
  find("#readout").textContent = hint;
  find("#axis-first").textContent = String(report.bars[0].first);
  find("#axis-last").textContent = String(report.bars[report.bars.length - 1].last);
}

/** @type {Record<string, () => void>} */
const keys = {
  "arrowleft": () => showFrame(view.index - 1),
  "arrowright": () => showFrame(view.index + 1),
  "home": () => showFrame(0),
  "end": () => showFrame(Infinity),
  "w": showWorst,
  "1": () => showMode("side"),
  "2": () => showMode("slider"),
  "3": () => showMode("blink"),
  "4": () => showMode("difference"),
  "+": () => zoomTo(currentZoom() * 2),
  "=": () => zoomTo(currentZoom() * 2),
  "-": () => zoomTo(currentZoom() / 2),
  "0": () => zoomTo(null),
  "f": findChange,
  "[": () => slide(-5),
  "]": () => slide(5),
  " ": () => {
    showMode("blink");
    view.blinking = false;
    panes.classList.toggle("first");
  },
  "shift arrowleft": () => pan(-80, 0),
  "shift arrowright": () => pan(80, 0),
  "shift arrowup": () => pan(0, -80),
  "shift arrowdown": () => pan(0, 80),
};

/** @type {() => void} */
function listen() {
  const buttons = {"previous": "arrowleft", "next": "arrowright", "zoom-out": "-", "zoom-in": "+", "fit": "0", "find": "f"};
  for (const [id, key] of Object.entries(buttons)) find(`#${id}`).onclick = keys[key];
  modeButtons.forEach((button, i) => button.onclick = keys[i + 1]);
  chooser.onchange = () => showFrame(chooser.selectedIndex);
  slider.oninput = layOut;
  addEventListener("resize", layOut);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = (event.shiftKey && keys[`shift ${key}`]) || keys[key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  for (const role of roles) {
    const pane = find(`#${role}`);
    pane.onpointerdown = (event) => pane.setPointerCapture(event.pointerId);
    pane.onpointermove = (event) => event.buttons && pan(-event.movementX, -event.movementY);
    pane.onwheel = (event) => {
      // The point under the pointer stays there.
      const {left, top, width, height} = pane.getBoundingClientRect();
      const before = currentZoom();
      zoomTo(before * (event.deltaY < 0 ? 1.25 : 0.8));
      const growth = currentZoom() / before - 1;
      pan((event.clientX - left - width / 2) * growth, (event.clientY - top - height / 2) * growth);
      event.preventDefault();
    };
  }
  setInterval(() => view.blinking && panes.classList.toggle("first"), 500);
}

find("#expected-name").textContent = report.expected;
find("#actual-name").textContent = report.actual;
find("#summary").textContent = report.summary.split("\n").slice(1).map((line) => line.slice(2)).join("\n");
document.body.classList.toggle("passed", report.passed);
find("#viewer").hidden = !report.different;
drawTimeline();
if (report.different) {
  for (const {frame} of report.frames) chooser.add(new Option(`Frame ${frame}${frame === report.worst ? " (worst)" : ""}`));
  if (report.frames.length < report.different)
    find("#sampled").textContent = `· ${report.frames.length} of the ${report.different} differing frames have pictures`;
  panes.classList.add(view.mode);
  listen();
  showWorst();
  showMode(view.mode);
}
