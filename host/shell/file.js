// Carries the database to and from the teacher's file, and keeps the bar at the top true.

const PICKER = { id: "dicebox", types: [{ description: "Dice Box data", accept: { "application/vnd.sqlite3": [".sqlite"] } }] };
const WRITING = { mode: "readwrite" };

let current = null; // the open file: its handle, and its bytes as we last knew them
let offered = null; // one that Python is checking
let lastTime = null; // the handle of the file that was open before, until the teacher allows it again
let trouble = "";
let hasOnlyCopy = false; // this tab holds a change that is in no file and on no box

const contentOf = async (handle) => new Uint8Array(await (await handle.getFile()).arrayBuffer());
const failure = (name) => new DOMException("", name);

function showBar() {
  const untried = hasOnlyCopy ? "Your changes are only in this tab." : "Try anything. Nothing is saved until you have a data file.";
  element("state").textContent = trouble || (current ? `Saving to ${current.handle.name}` : lastTime ? "Open your data file to carry on." : untried);
  element("bar").className = trouble || hasOnlyCopy ? "trouble" : current ? "" : "trying";
  element("reopen").hidden = Boolean(current) || !lastTime;
  element("reopen").textContent = `Open ${lastTime?.name}`;
  element("save").hidden = !(current && trouble);
  element("save-as").textContent = current ? "Save as" : "Start a data file";
}

function adopt(file) {
  [current, trouble, hasOnlyCopy] = [file, "", false];
  remember("file", file.handle);
  showBar();
}

const dataFile = {
  // The browser writes a draft, which takes the file's place only at `close`.
  async writeFile(bytes, isOnlyCopy) {
    hasOnlyCopy ||= isOnlyCopy;
    const file = current;
    if (!file) throw failure("NoFile");
    if (indexedDB.cmp(await contentOf(file.handle), file.bytes)) throw failure("Changed");
    const draft = await file.handle.createWritable();
    try {
      await draft.write(bytes);
      await draft.close();
    } catch (error) {
      await draft.abort().catch(() => {});
      throw error;
    }
    file.bytes = bytes;
    if (file === current) adopt(file);
  },

  fileTrouble(sentence) {
    trouble = current ? sentence : "";
    showBar();
  },

  adoptFile: () => adopt(offered),
};

async function report(sentence) {
  trouble = sentence;
  showBar();
  if (!sentence) await showAgain();
}

async function save() {
  await current.handle.requestPermission(WRITING);
  await report(await python("save_file"));
}

// An empty file is given what the tab holds. One that holds anything is opened, and never written over.
async function use(handle) {
  if ((await handle.requestPermission(WRITING)) !== "granted") {
    return report(`${handle.name} was not opened, as the browser may not write it. Try again, and allow it.`);
  }
  const bytes = await contentOf(handle);
  if (!bytes.length) {
    current = { handle, bytes };
    return report(await python("save_file"));
  }
  if (hasOnlyCopy && !confirm(`This tab has changes that are in no file. Lose them, and open ${handle.name}?`)) return;
  offered = { handle, bytes };
  await report(await python("open_file", bytes, handle.name));
}

const saveAs = async () => use(await showSaveFilePicker({ ...PICKER, suggestedName: "dicebox.sqlite" }));
const openFile = async () => use((await showOpenFilePicker({ id: PICKER.id }))[0]);

async function reopenIfAllowed() {
  const handle = await recall("file");
  lastTime = handle?.queryPermission ? handle : null;
  if ((await lastTime?.queryPermission(WRITING)) === "granted") await attempt(() => use(lastTime));
  showBar();
}

async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const isCancelled = error.name === "AbortError" || (action === addBox && error.name === "NotFoundError");
    if (!isCancelled) report(`That did not work, and nothing was changed. The browser says: ${error.message}`);
  }
}

addEventListener("beforeunload", (event) => hasOnlyCopy && event.preventDefault());
