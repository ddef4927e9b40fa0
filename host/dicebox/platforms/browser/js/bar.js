// The bar at the top, which says whether the data is being saved, and the messages under it.

let progress = ""; // what slow work is going on
let isLocked = false;
let saving = { folder: undefined, problem: "", holdsOnlyCopy: false }; // as Python last reported it

function barText() {
  if (progress) return progress;
  if (saving.problem) return saving.problem;
  if (saving.folder !== undefined) return `Saving in the folder “${saving.folder}”`;
  if (saving.holdsOnlyCopy) return "Your changes are only in this tab. Choose a folder to save them.";
  return earlier.hadFolder || earlier.fileName !== undefined ? "No folder is open." : "Try anything. Nothing is saved until you choose a folder.";
}

function showBar() {
  const isOpen = saving.folder !== undefined;
  if (element("state").textContent !== barText()) element("state").textContent = barText(); // or a screen reader repeats it
  element("bar").classList.toggle("waiting", Boolean(progress || !isOpen));
  element("bar").classList.toggle("trouble", Boolean(!progress && (isOpen ? saving.problem : saving.holdsOnlyCopy)));
  element("save").hidden = !saving.problem;
  element("folder-buttons").disabled = Boolean(progress);
}

function showSaving(folder, problem, holdsOnlyCopy) {
  saving = { folder, problem, holdsOnlyCopy };
  showBar();
}

function showProgress(text = "", percent = undefined) {
  progress = text && `${text}…${percent === undefined ? "" : ` ${percent}%`}`;
  showBar();
}

async function locked(text, work) {
  isLocked = frame.inert = true;
  showProgress(text);
  try {
    return await work();
  } finally {
    isLocked = frame.inert = false;
    frame.contentWindow.focus();
    showProgress();
  }
}

// For the outcome of one press. It goes when the teacher moves on, whereas the bar shows a lasting state.
function showMessage(text, isProblem = true) {
  element("message").hidden = !text;
  element("message").className = isProblem ? "trouble" : "waiting";
  element("message-text").textContent = text;
}

async function attempt(action) {
  showMessage("");
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") showMessage(BROWSER_ERRORS[error.name] ?? `That did not work. The browser says: ${error.message}`);
  }
}

const BROWSER_ERRORS = {
  NotFoundError: "That has been moved, renamed or deleted, or its USB stick is out. Press “Choose a folder”, and find it again.",
  NotAllowedError: "The browser does not let this page use that. If it never asked you, your school may have blocked files: ask your IT staff.",
  SecurityError: "The browser did not allow that. Try once more. If it still fails, your school may have blocked it: ask your IT staff.",
  RangeError: "That data is too large for this computer’s memory, and is left untouched. Close other tabs and try again, or restore it in the installed Dice Box.",
};

function connectButtons() {
  const actions = { save, choose: chooseFolder, "add-box": addBox };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = () => attempt(action);
  element("about").onclick = () => element("notices").showModal();
  element("dismiss").onclick = () => showMessage("");
}
