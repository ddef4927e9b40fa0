// Conveniences for the teacher's page. A data- attribute switches each one on.

// In dicebox.html the page is in a frame, and the shell around it owns the address.
const tab = window.shell ?? {
  reload: () => location.reload(),
  rename: (address) => history.replaceState(null, "", address),
};

async function fetchPage(address) {
  const reply = await fetch(address, { headers: { "X-Refresh": "1" } });
  if (!reply.ok) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

function showClosed(closed) {
  document.getElementById("closed").hidden = !closed;
}

// Keeps a keyboard user's place, but never moves it to a control that says something else.
function refill(part, html) {
  const controls = () => [...part.querySelectorAll("a, button")];
  const focused = document.activeElement;
  const at = controls().indexOf(focused);
  part.innerHTML = html;
  if (controls()[at]?.outerHTML === focused.outerHTML) controls()[at].focus({ preventScroll: true });
}

// data-live: keeps a part of the page up to date. It is replaced only when it has changed.
async function refreshForever(part) {
  let shown = part.innerHTML;
  while (part.hasAttribute("data-live")) {
    await new Promise((wake) => setTimeout(wake, 1000));
    if (document.hidden) continue;
    try {
      const fresh = (await fetchPage(document.baseURI)).getElementById(part.id);
      if (!fresh) return tab.reload();
      if (fresh.innerHTML !== shown) refill(part, (shown = fresh.innerHTML));
      part.toggleAttribute("data-live", fresh.hasAttribute("data-live"));
      showClosed(false);
    } catch (error) {
      showClosed(error instanceof TypeError);
    }
  }
}
document.querySelectorAll("[data-live]").forEach(refreshForever);

// data-submit: a list that takes effect at once. By keyboard, that is on Enter or on leaving it.
let isKeyDown = false;
document.addEventListener("keydown", () => {
  isKeyDown = true;
  setTimeout(() => (isKeyDown = false));
});
document.querySelectorAll("[data-submit]").forEach((list) => {
  const shown = list.value;
  const submit = () => list.value !== shown && list.form.requestSubmit();
  list.addEventListener("change", () => isKeyDown || submit());
  list.addEventListener("keydown", ({ key }) => key === "Enter" && submit());
  list.addEventListener("blur", submit);
});

// data-stale: a part that no longer holds once a filter is changed, until the page is shown afresh.
document.addEventListener("input", ({ target }) => {
  if (target.closest(".filters")) document.querySelectorAll("[data-stale]").forEach((part) => (part.inert = true));
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    document.querySelectorAll("[name=session]").forEach((tick) => (tick.checked = target.checked));
  }
  if (target.matches("[data-shell]")) tab.press(target.dataset.shell); // a button of the shell's bar
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    await navigator.clipboard.writeText(target.dataset.copy);
    target.textContent = "Copied";
  }
});

// data-drop: a file that is dropped anywhere on the page goes to this field, not to a new tab.
const fileField = document.querySelector("[data-drop]");
const hasFile = (event) => fileField && event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!hasFile(event)) return;
  event.preventDefault();
  fileField.files = event.dataTransfer.files;
});
