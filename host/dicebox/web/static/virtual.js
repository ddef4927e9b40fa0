// The virtual box, on the teacher's page and on the pupils' page: sends each switch going down and up, with its
// time, and draws the simulated display's own memory. virtual/live.py answers.

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [214, 240, 255, 255];
const REST_MS = 200;
const BUSY_MS = 2000; // for this long after any change, the display is looked at often
const LOOK_MS = { busy: 30, idle: 250, failed: 2000 };
const KEYS = { arrowleft: "LEFT", arrowright: "RIGHT", enter: "OK", backspace: "BACK", escape: "BACK" };

// `ask(what, fields)` sends a request to the box. `complain` is given each failure, and null when all is well again.
function connectBox(ask, complain) {
  const part = (id) => document.getElementById(id);
  const box = part("case");
  const isOn = () => !box.classList.contains("off");
  const held = new Map(); // the name of the switch that each key or pointer is holding down
  let queue = Promise.resolve();
  let waiting = 0;
  let changedAt = 0;
  let seen, looking, saying;

  // One at a time, so that a button never comes up before it has gone down.
  function inTurn(work) {
    const done = queue.then(work);
    waiting++;
    queue = done.catch(() => {}).then(() => waiting--);
    return done;
  }

  function send(what, fields, event) {
    const at = Math.round(Date.now() - performance.now() + event.timeStamp);
    changedAt = performance.now();
    inTurn(() => ask(what, { ...fields, at: String(at) }))
      .then(({ said }) => (what === "type" || fields.down === "true") && hint(said), complain)
      .then(() => lookIn(0));
  }

  // The same words are left alone, or a screen reader would say them again at each key.
  function hint(words) {
    if (part("typed").textContent !== words) part("typed").textContent = words;
  }

  function lookIn(delay) {
    clearTimeout(looking);
    looking = setTimeout(look, delay);
  }

  async function look() {
    if (waiting) return lookIn(LOOK_MS.busy);
    try {
      const at = String(Date.now());
      show(await inTurn(() => ask("view", { at })));
      complain(null);
      lookIn(performance.now() - changedAt < BUSY_MS ? LOOK_MS.busy : LOOK_MS.idle);
    } catch (error) {
      complain(error);
      lookIn(LOOK_MS.failed);
    }
  }

  function show({ mark, pixels, text, language, asleep }) {
    if (seen === mark + isOn()) return;
    [seen, changedAt] = [mark + isOn(), performance.now()];
    draw(atob(pixels));
    for (const id of ["words", "typed", "asleep"]) part(id).lang = language.replace("_", "-");
    if (asleep) part("asleep").textContent = asleep; // the pupils' page translates its own
    part("asleep").hidden = Boolean(text) || !isOn();
    say(isOn() ? text || part("asleep").textContent : "The box is switched off.");
  }

  function draw(pixels) {
    const picture = new ImageData(WIDTH, HEIGHT);
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) {
        const lit = (pixels.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1;
        if (lit) picture.data.set(LIT, 4 * (y * WIDTH + x));
      }
    }
    part("display").getContext("2d").putImageData(picture, 0, 0);
  }

  // Only a screen that has come to rest is read aloud, not each frame of tumbling dice.
  function say(words) {
    clearTimeout(saying);
    if (part("words").textContent === words) return;
    saying = setTimeout(() => (part("words").textContent = words), REST_MS);
  }

  function move(name, down, event) {
    box.querySelector(`[data-switch="${name}"]`).classList.toggle("down", down);
    send("switch", { name, down: String(down) }, event);
  }

  function press(holder, name, event) {
    if (!isOn()) return;
    // A quick typist presses the next key before letting go of the last, which a box's keypad would not follow.
    releaseAll(event);
    held.set(holder, name);
    move(name, true, event);
  }

  function release(holder, event) {
    if (held.has(holder)) move(held.get(holder), false, event);
    held.delete(holder);
  }

  function releaseAll(event) {
    for (const holder of held.keys()) release(holder, event);
  }

  function shake(event) {
    box.classList.add("shaking");
    if (isOn()) send("shake", {}, event);
  }

  function keyDown(event) {
    const key = event.key.toLowerCase();
    const isForControl = [" ", "enter"].includes(key) && event.target.closest("a, button, input, summary");
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog")) return;
    if (isForControl && !event.repeat) return;
    if (key.length > 1 && !KEYS[key]) return;
    event.preventDefault();
    if (event.repeat) return;
    if (KEYS[key]) return press(event.code, KEYS[key], event);
    releaseAll(event);
    if (isOn()) send("type", { sign: key }, event); // see virtual/typist.py
    if (key === "s" && part("shake")) shake(event);
  }

  for (const button of box.querySelectorAll("[data-switch]")) {
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      press(button, button.dataset.switch, event);
    });
    button.addEventListener("lostpointercapture", (event) => release(button, event));
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // A click with no pointer comes from the keyboard or a screen reader.
    button.addEventListener("click", (event) => {
      if (event.detail || event.pointerType) return;
      press(button, button.dataset.switch, event);
      release(button, event);
    });
  }

  // A clicked control does not keep the focus, so Space and Enter go on meaning ROLL and OK.
  document.addEventListener("click", (event) => {
    if (event.detail) setTimeout(() => document.activeElement.closest("dialog") || document.activeElement.blur());
  });
  document.addEventListener("keydown", keyDown);
  document.addEventListener("keyup", (event) => release(event.code, event));
  addEventListener("blur", releaseAll);
  addEventListener("pagehide", releaseAll);
  box.addEventListener("animationend", () => box.classList.remove("shaking"));
  look();
  return { inTurn, send, shake };
}
