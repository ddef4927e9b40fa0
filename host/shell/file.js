// Starts, opens and writes the teacher's data file.
//
// The file's handle is never stored. All file:// pages share one IndexedDB and one set of permissions,
// so any other local page could take the handle and read the pupils' names.

const PICKER_ID = "dicebox";
const WRITING = { mode: "readwrite" };
const OUR_NAME = /^dicebox(-[\d-]+\.[0-9a-f]{6})?\.sqlite$/;

let current = null; // the open file: its handle, and the fingerprint of what we last read or wrote
let opening = null; // the same, for a file that Python is checking
let draft = null; // the write that is under way
let lastFileName; // from an earlier visit: undefined if there was no file, "" if its name is not known
let writeProblem = "";
let hasUnsavedEdits = false; // this tab holds a change that is in no file and on no box

const digestOf = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

// A digest for each chunk, so that the file is never in memory whole.
async function fingerprintOf(file) {
  let fingerprint = "";
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    fingerprint += await digestOf(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
  }
  return fingerprint;
}

// A name that the teacher chose may hold a pupil's, so only our own names are stored.
function rememberName(name) {
  lastFileName = OUR_NAME.test(name) ? name : "";
  return remember("lastFileName", lastFileName);
}

async function recallLastFile() {
  const handle = await recall("file"); // release 1.2 stored this
  await forget("file");
  if (handle) await rememberName(handle.name);
  else lastFileName = await recall("lastFileName");
}

function markSaved() {
  [writeProblem, hasUnsavedEdits] = ["", false];
  showBar();
  return rememberName(current.handle.name);
}

// Called from Python: see dicebox/browser/data_file.py.
const dataFile = {
  lastFileName: () => lastFileName,

  noteUnsavedEdit() {
    hasUnsavedEdits = true;
    if (!current) showBar();
  },

  // The browser writes to a temporary file, which replaces the real one only at `close`.
  async beginWrite() {
    const file = current;
    if ((await fingerprintOf(await file.handle.getFile())) !== file.fingerprint) throw new DOMException("", "Changed");
    draft = { file, stream: await file.handle.createWritable(), fingerprint: "" };
  },

  async writeChunk(bytes) {
    draft.fingerprint += await digestOf(bytes);
    await draft.stream.write(bytes);
  },

  async finishWrite() {
    const { file, stream, fingerprint } = draft;
    await stream.close();
    [file.fingerprint, draft] = [fingerprint, null];
    if (file === current) await markSaved();
  },

  async writeFailed(sentence) {
    await draft?.stream.abort().catch(() => {});
    [draft, writeProblem] = [null, sentence];
    showBar();
  },

  switchToOpenedFile() {
    current = opening;
    return markSaved();
  },
};

async function save() {
  await current.handle.requestPermission(WRITING);
  await writeAndShow();
}

const writeAndShow = () => changingFile("Saving", () => python("save_file").then(showAgain));

// The Save dialog empties the file that it returns, on Linux without asking. So the name that we suggest
// is always new, and the dialog lists only files with the same random ending: there is none to click on.
function pickNewFile() {
  const day = new Date().toLocaleDateString("sv"); // year-month-day
  const ending = `.${crypto.randomUUID().slice(0, 6)}.sqlite`;
  return showSaveFilePicker({
    id: PICKER_ID,
    startIn: current?.handle,
    suggestedName: `dicebox-${day}${ending}`,
    types: [{ description: "New Dice Box data file", accept: { "application/x-dicebox": [ending] } }],
    excludeAcceptAllOption: true,
  });
}

async function saveAs() {
  const earlier = current ? undefined : lastFileName;
  // A file that we could not write may hold what this tab does not, and its name may be typed in the dialog.
  const onDisk = writeProblem && (await current.handle.getFile().then((file) => file.arrayBuffer(), () => null));
  const handle = await pickNewFile();
  if (onDisk && (await handle.isSameEntry(current.handle))) {
    const stream = await handle.createWritable();
    await stream.write(onDisk);
    await stream.close();
    return showMessage(`${handle.name} is left as it was. Press “Save as” again, and accept the new name.`);
  }
  if ((await handle.getFile()).size) return openHandle(handle); // never write over anything
  current = { handle, fingerprint: "" };
  await writeAndShow();
  if (earlier !== undefined && !writeProblem) {
    showMessage(`This is a new data file. Your earlier classes are still in ${earlier || "your old one"}: to go back to them, press “Open a data file”.`, false);
  }
}

async function openFile() {
  const [handle] = await showOpenFilePicker({ id: PICKER_ID, startIn: current?.handle });
  await openHandle(handle);
}

async function openHandle(handle) {
  showMessage("Press “Save changes” when the browser asks.", false);
  const permission = await handle.requestPermission(WRITING);
  showMessage("");
  if (permission !== "granted") {
    return showMessage(`${handle.name} was not opened, because the browser may not save to it. Open it again, and press “Save changes” when the browser asks.`);
  }
  const answer = hasUnsavedEdits ? await askAboutUnsavedEdits(handle.name) : "none";
  if (!answer) return;
  await changingFile(`Opening ${handle.name}`, async () => {
    const file = await handle.getFile();
    opening = { handle, fingerprint: await fingerprintOf(file) };
    const refusal = await python("open_file", file, handle.name, answer === "add");
    await (refusal ? showMessage(refusal) : showAgain());
  });
}

// Gives "add" or "discard", or "" for Cancel.
function askAboutUnsavedEdits(name) {
  const dialog = element("unsaved");
  element("unsaved-name").textContent = name;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
