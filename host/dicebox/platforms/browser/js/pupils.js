// The pupils' page: starts the box, keeps it in the browser's storage, opens class cards and hands in.

const NAME = "dicebox-pupils"; // of its storage and its lock. All local pages share these, the teacher's too
const FORMAT = 1; // of what is stored. See docs/developers/formats.md
const CARD_PROBLEMS = {
  wrongKind: N_("That is not a class card. Ask your teacher for the card."),
  damaged: N_("That class card is damaged or cut short. Ask your teacher for it again."),
  tooNew: N_("That class card is too new for this page. Ask your teacher for the newest page."),
  failed: N_("The card did not open. Reload this page, and try again."),
};
const otherTabs = new BroadcastChannel(NAME);
let python, box;
let mayStore = false; // only once the stored box has been read, so that it is never written over unseen
let hasNewGames = false;

function tell(words, { isProblem = false, ...values } = {}) {
  write(element("message"), words, values);
  element("message").classList.toggle("problem", isProblem);
}

function stop(words) {
  element("progress").hidden = true;
  write(element("starting-text"), words);
}

async function storedBox() {
  const stored = await withStorage(NAME, (store) => store.get("box"));
  if (stored && stored.format !== FORMAT) throw new Error("a newer page stored it");
  mayStore = true;
  return stored;
}

async function keep(files, cards, language) {
  const saving = () => withStorage(NAME, (store) => store.put({ format: FORMAT, files, cards, language }, "box"));
  element("not-kept").hidden = mayStore && (await saving().then(() => true, () => false));
}

function showState(label, hasNew) {
  if (hasNew && !hasNewGames) tell("");
  hasNewGames = hasNew;
  write(element("class"), label ? "%(label)s" : N_("Dice Box"), { label });
  element("not-handed-in").hidden = !hasNew;
}

// The page follows the language of each screen that it shows.
async function askBox(what, fields) {
  const answer = await python("answer", what, fields);
  if (answer.language && answer.language !== language) {
    element("typed").textContent = "";
    setLanguage(answer.language);
  }
  element("how-to-join").hidden = !answer.is_joining;
  return answer;
}

let wasStopped = false;
function complain(error) {
  if (error) tell(N_("The box has stopped. Reload this page to start it again."), { isProblem: true });
  else if (wasStopped) tell("");
  wasStopped = Boolean(error);
}

async function openCard(file) {
  const open = () => python("open_card", file);
  const opening = box ? box.inTurn(open) : open();
  const { problem, label, was_older, has_game } = await opening.catch(() => ({ problem: "failed" }));
  element("handed-in").close(); // the last child may have left it open
  if (problem) tell(CARD_PROBLEMS[problem], { isProblem: true });
  else if (has_game) tell(""); // the box shows that it worked
  else if (was_older) tell(N_("That card is an old one. You already have a newer card for %(label)s."), { label });
  else tell(N_("The class card for %(label)s is open."), { label });
}

async function openLink(hash = location.hash) {
  if (!hash) return;
  await openCard(new Blob([hash]));
  // The link has done its work, unless the browser keeps nothing and a reload will need it.
  if (element("not-kept").hidden && hash === location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}

// Safari lets a page copy only during the click itself, so the clipboard is given a promise of the code.
async function copyCode(handingIn) {
  const text = handingIn.then(({ code }) => (code ? new Blob([code], { type: "text/plain" }) : Promise.reject()));
  text.catch(() => {}); // a clipboard that refuses never looks at it
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}

function showHandedIn({ name, form }, isCopied) {
  const hasForm = isCopied && Boolean(form);
  let next = N_("Find %(name)s in your downloads, and give it to your teacher.");
  if (hasForm) next = N_("Your code is copied. Open the form, and paste it there.");
  else if (isCopied) next = N_("Your code is copied. Paste it where your teacher says.");
  write(element("next-step"), next, { name });
  write(element("file-too"), N_("If your teacher asks for the file, it is %(name)s in your downloads."), { name });
  element("file-too").hidden = !isCopied;
  Object.assign(element("open-form"), { href: form, hidden: !hasForm });
  tell("");
  element("handed-in").showModal();
}

async function handIn(event) {
  if (event.detail > 1) return; // a double click makes one file
  const handingIn = box.inTurn(() => python("hand_in"));
  const copying = copyCode(handingIn).then(() => true, () => false);
  try {
    const handedIn = await handingIn;
    if (handedIn.name) showHandedIn(handedIn, (await copying) && Boolean(handedIn.code));
    else tell(N_("There is nothing to hand in yet. Play a game first."));
  } catch {
    tell(N_("Your games were not handed in. Try again, or tell your teacher."), { isProblem: true });
  }
}

function connectButtons() {
  element("hand-in").addEventListener("click", handIn);
  element("open-card").addEventListener("click", () => element("card").click());
  element("card").addEventListener("change", async ({ target }) => {
    if (target.files[0]) await openCard(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  });
  element("about").addEventListener("click", () => element("notices").showModal());
  addEventListener("drop", ({ dataTransfer: { files } }) => files[0] && openCard(files[0]));
  addEventListener("hashchange", () => openLink());
  otherTabs.onmessage = ({ data }) => openLink(String(data));
  addEventListener("beforeunload", (event) => hasNewGames && event.preventDefault());
}

// Python takes seconds to start, so the box cannot yet say which language it is in.
async function guessLanguage() {
  const stored = withStorage(NAME, (store) => store.get("box")).then((box) => box.language);
  const codes = await Promise.all([languageOfLink(), stored].map((code) => code.catch(() => undefined)));
  setLanguage(codes.find((code) => TEXTS.has(code)));
}

// Without the lock, two tabs could write over each other's games, so then nothing is stored.
async function start(hasLock) {
  element("progress").hidden = false;
  write(element("starting-text"), N_("Starting…"));
  try {
    const reading = hasLock ? storedBox().catch(() => undefined) : undefined;
    python = await startPython("dicebox.platforms.browser.pupils", { keep, showState, download, translate });
    const { files = {}, cards = "" } = (await reading) ?? {};
    await python("start", files, cards, performance.getEntriesByType("navigation")[0]?.type === "reload");
  } catch {
    return stop(N_("Dice Box could not start. Close some other tabs, and reload this page. If that does not help, tell your teacher."));
  }
  await openLink(); // before the screen is first drawn, as it may change the language
  box = connectBox(askBox, complain);
  connectButtons();
  element("starting").remove();
  element("page").hidden = element("keypad").hidden = false;
}

async function startInOneTab() {
  const playForGood = () => start(true).then(() => new Promise(() => {}));
  try {
    await navigator.locks.request(NAME, { ifAvailable: true }, (lock) => lock && playForGood());
    stop(N_("Dice Box is already open in another tab. Use that one, or close it and this one will start."));
    otherTabs.postMessage(location.hash); // a card's link usually opens a new tab
    await navigator.locks.request(NAME, playForGood);
  } catch {
    start(false); // there are no locks on plain http, or where a site's data is blocked
  }
}

// A dropped file would otherwise be opened in place of this page.
for (const dragging of ["dragover", "drop"]) addEventListener(dragging, (event) => event.preventDefault());

guessLanguage().then(() => {
  if (window.WebAssembly?.Suspending) startInOneTab();
  else stop(N_("This browser is too old for Dice Box. Tell your teacher: it needs Chrome 137, Edge 137, Firefox 153, Safari 27, or newer. An iPad needs iPadOS 27."));
});
