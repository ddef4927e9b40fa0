// The Projector's buttons and keys. The address holds all that is shown; see views/projector.py.

const NEXT_STEP = { dice: "moves", moves: "answers", answers: "dice" };
const stage = document.getElementById("stage");

function addressWith(query) {
  const address = new URL(document.baseURI);
  for (const [name, value] of new URLSearchParams(query)) address.searchParams.set(name, value);
  return address;
}

function rename(address) {
  tab.rename(address);
  const odds = document.getElementById("odds");
  if (odds) odds.search = new URL(document.baseURI).search;
}

// Loading a page would end the full screen. A part that has not changed is left, as a finger may be on it.
async function swapIn(address) {
  const page = await fetchPage(address).catch(() => null);
  showClosed(!page);
  if (!page) return;
  const fresh = page.getElementById("stage");
  for (const part of fresh.children) {
    const shown = document.getElementById(part.id);
    if (shown.innerHTML !== part.innerHTML) refill(shown, part.innerHTML);
  }
  stage.dataset.step = fresh.dataset.step;
  rename(fresh.dataset.address);
}

async function press(button) {
  if (button?.dataset.query) return swapIn(addressWith(button.dataset.query));
  if (button?.id !== "more") return;
  stage.dataset.step = NEXT_STEP[stage.dataset.step];
  rename(addressWith({ step: stage.dataset.step }));
}

// One press at a time, as each builds on the address that the last one left.
let presses = Promise.resolve();
function queuePress(findButton) {
  presses = presses.then(() => press(findButton())).catch(reportError);
}

if (stage) {
  rename(stage.dataset.address);
  document.getElementById("full").addEventListener("click", () => stage.requestFullscreen());
  stage.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button:enabled");
    // The second half of a double click would land on the next step's button, and skip that step.
    if (detail < 2 || !button?.matches(".primary")) queuePress(() => button);
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = CSS.escape(event.key.toUpperCase());
    queuePress(() => stage.querySelector(`[aria-keyshortcuts="${key}"]:enabled`));
  });
}

// A list above the stage changes one thing, and keeps the rest of the address.
document.querySelectorAll("#controls form:not([action])").forEach((form) => {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of new URL(document.baseURI).searchParams) {
      if (!formData.has(name)) formData.set(name, value);
    }
  });
});
