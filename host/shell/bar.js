// The bar at the top, which says whether the data is being saved, and the messages under it.

let progress = ""; // what slow work is going on
let isChangingFile = false;

function barText() {
  if (progress) return progress;
  if (writeProblem) return writeProblem;
  if (current) return `Saving to ${current.handle.name}`;
  if (hasUnsavedEdits) return "Your changes are only in this tab. Start or open a data file to save them.";
  return lastFileName === undefined ? "Try anything. Nothing is saved until you have a data file." : "No data file is open.";
}

function showBar() {
  element("state").textContent = barText();
  element("bar").classList.toggle("waiting", Boolean(progress || !current));
  element("bar").classList.toggle("trouble", Boolean(!progress && (writeProblem || hasUnsavedEdits)));
  element("save").hidden = !writeProblem;
  element("save-as").textContent = current ? "Save as" : "Start a data file";
  element("file-buttons").disabled = Boolean(progress);
}

function showProgress(text = "", percent = undefined) {
  progress = text && `${text}…${percent === undefined ? "" : ` ${percent}%`}`;
  showBar();
}

// The page is locked meanwhile, as an edit could go to the database that is being replaced.
async function changingFile(text, work) {
  isChangingFile = frame.inert = true;
  showProgress(text);
  try {
    await work();
  } finally {
    isChangingFile = frame.inert = false;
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
  NotFoundError: "That file has been moved, renamed or deleted, or its USB stick is out. Press “Open a data file”, and find it again.",
  NotReadableError: "That file cannot be read just now. Close any other program that is using it, and try again.",
  NotAllowedError: "The browser does not let this page use that file. If it never asked you, your school may have blocked files: ask your IT staff.",
  SecurityError: "The browser did not allow that. Try once more. If it still fails, your school may have blocked it: ask your IT staff.",
  RangeError: "That file is too large for this computer’s memory, and is left untouched. Close other tabs and try again, or restore it in the installed Dice Box.",
};

function connectButtons() {
  const actions = { save, "save-as": saveAs, open: openFile, "add-box": addBox };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = () => attempt(action);
  element("about").onclick = () => element("notices").showModal();
  element("dismiss").onclick = () => showMessage("");
}
