// The virtual box: sends each switch going down and up, and draws the simulated display's own memory.

const WIDTH = 128;
const HEIGHT = 64;
const REST_MS = 200;
const LIT = [214, 240, 255, 255];
const SIGNS = ["r", ".", ",", "/", " "]; // in an answer; elsewhere R and Space are ROLL
const KEYS = { arrowleft: "LEFT", arrowright: "RIGHT", enter: "OK", backspace: "BACK", escape: "BACK" };

const element = (id) => document.getElementById(id);
const box = element("case");
const isOn = () => !box.classList.contains("off");
const held = new Set();

async function ask(what, fields = {}) {
  const reply = await fetch(`/virtual/${what}`, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams(fields),
    keepalive: true,
  });
  const answer = await reply.json();
  if (!reply.ok) throw new Error(answer.problem);
  return answer;
}

function complain(error) {
  const closed = error instanceof TypeError;
  showClosed(closed);
  element("trouble").hidden = !error || closed;
  element("trouble").textContent = error ? error.message : "";
}

// One at a time, so that a button never comes up before it has gone down.
let sent = Promise.resolve();
function send(what, fields) {
  sent = sent.then(() => ask(what, fields)).catch(complain);
}

function draw(pixels) {
  const picture = new ImageData(WIDTH, HEIGHT);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const lit = (pixels.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1;
      if (lit) picture.data.set(LIT, 4 * (y * WIDTH + x));
    }
  }
  element("display").getContext("2d").putImageData(picture, 0, 0);
}

// Only a screen that has come to rest is read aloud, not each frame of tumbling dice.
let saying;
function say(words) {
  clearTimeout(saying);
  if (element("words").textContent === words) return;
  saying = setTimeout(() => (element("words").textContent = words), REST_MS);
}

async function watch() {
  let seen = "";
  for (;;) {
    try {
      const view = await ask("view", { seen });
      seen = view.mark;
      draw(atob(view.pixels));
      element("asleep").hidden = Boolean(view.text) || !isOn();
      say(isOn() ? view.text || element("asleep").textContent : "The box is switched off.");
      complain(null);
    } catch (error) {
      complain(error);
      await new Promise((wake) => setTimeout(wake, 2000));
    }
  }
}

function move(name, down) {
  if (held.has(name) === down || (down && !isOn())) return;
  held[down ? "add" : "delete"](name);
  box.querySelector(`[data-switch="${name}"]`).classList.toggle("down", down);
  send("switch", { name, down });
}

function type(sign) {
  sent = sent.then(async () => (element("typed").textContent = (await ask("type", { sign })).said)).catch(complain);
}

function shake() {
  box.classList.add("shaking");
  if (isOn()) send("shake");
}

for (const button of box.querySelectorAll("[data-switch]")) {
  const name = button.dataset.switch;
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    move(name, true);
  });
  button.addEventListener("lostpointercapture", () => move(name, false));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click with no pointer comes from the keyboard or a screen reader.
  button.addEventListener("click", (event) => {
    if (event.detail === 0 && !event.pointerType) [true, false].forEach((down) => move(name, down));
  });
}

// A clicked control does not keep the focus, so Space and Enter go on meaning ROLL and OK.
document.querySelector(".bench").addEventListener("click", (event) => {
  if (event.detail) setTimeout(() => document.activeElement.blur());
});

function switchFor(event) {
  return /^\d$/.test(event.key) ? event.key : KEYS[event.key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  const forControl = [" ", "Enter"].includes(event.key) && event.target.closest("a, button, input, summary");
  if (forControl || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "s" && !event.repeat) shake();
  if (SIGNS.includes(event.key.toLowerCase())) {
    event.preventDefault();
    if (isOn() && !event.repeat) type(event.key.toLowerCase());
  }
  if (!switchFor(event)) return;
  if (!/\d/.test(event.key)) element("typed").textContent = "";
  event.preventDefault();
  move(switchFor(event), true);
});
document.addEventListener("keyup", (event) => switchFor(event) && move(switchFor(event), false));
for (const leaving of ["blur", "pagehide"]) {
  window.addEventListener(leaving, () => held.forEach((name) => move(name, false)));
}

box.addEventListener("animationend", () => box.classList.remove("shaking"));
element("shake").addEventListener("click", shake);
element("with-keypad").addEventListener("change", ({ target }) => (element("keypad").hidden = !target.checked));
element("power").addEventListener("click", () => {
  box.classList.toggle("off");
  element("power").setAttribute("aria-checked", isOn());
  send("power");
});
element("sync").addEventListener("click", () => {
  sent = sent
    .then(() => ask("sync"))
    .then(({ sentences }) => sentences.join(" "), (error) => error.message)
    .then((words) => (element("synced").textContent = words));
});

watch();
