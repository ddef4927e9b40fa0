// Choosing a folder, which serves for starting and for coming back.
//
// The browser's Save dialog is never used, because it empties whichever file is picked in it.

const PICKER_ID = "dicebox"; // the browser opens the picker where it last was
const WRITING = { mode: "readwrite" };
const OLD_FILE_NAME = /^dicebox(-[\d-]+\.[0-9a-f]{6})?\.sqlite$/;
const NOT_CHOSEN = "No folder was opened. Press “Choose a folder”, choose one inside Documents, and press “Allow” when the browser asks.";

let openFolder = null; // its handle
// What this browser was used with on an earlier visit. A folder's name may hold a pupil's, so it is not stored.
const earlier = { hadFolder: false, fileName: undefined };

async function recallEarlierVisit() {
  const handle = await recall("file"); // release 1.2 stored this
  await forget("file");
  if (handle) await remember("lastFileName", OLD_FILE_NAME.test(handle.name) ? handle.name : "");
  earlier.hadFolder = Boolean(await recall("hadFolder"));
  earlier.fileName = await recall("lastFileName");
}

// Gives the value of the button that was pressed, or "" for Escape. `usual` is the one that Enter presses.
function ask(id, usual, texts = {}) {
  const dialog = element(id);
  for (const part of dialog.querySelectorAll("[data-text]")) {
    part.textContent = texts[part.dataset.text] ?? "";
    part.hidden = !part.textContent;
  }
  for (const button of dialog.querySelectorAll("button")) button.className = button.value === usual ? "primary" : "";
  dialog.returnValue = "";
  dialog.showModal();
  dialog.querySelector(".primary").focus();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

// Gives null if the teacher cancels the picker, or refuses the browser's question after it.
async function picked(picking) {
  try {
    return await picking;
  } catch (error) {
    if (error.name === "AbortError") return null;
    throw error;
  }
}

async function chooseFolder() {
  const isComingBack = earlier.hadFolder && !openFolder;
  if (!isComingBack && !(await ask("before-choosing", "go"))) return;
  let outcome = "again";
  while (outcome === "again") {
    const handle = await picked(showDirectoryPicker({ id: PICKER_ID, startIn: "documents", ...WRITING }));
    if (!handle) return showMessage(openFolder ? "" : NOT_CHOSEN);
    const folder = { handle, name: handle.name, number: folders.push(handle) - 1 };
    outcome = (await python("has_data", folder.number, folder.name)) ? await openData(folder) : await startIn(folder);
  }
}

async function openData(folder) {
  const answer = saving.holdsOnlyCopy ? await ask("unsaved", "add", { name: folder.name }) : "open";
  if (answer) showMessage(await moveTo(folder, answer === "add"));
}

// Nothing is written in a folder that has no data until the teacher says so. Gives "again" for another folder.
async function startIn(folder) {
  const files = (await folderAccess.listFiles(folder.number)).filter(([, size]) => size > 0);
  const [usual, hint] = adviceForNoData(files.map(([name]) => name).find((name) => name.endsWith(".sqlite")));
  let refusal = "";
  for (;;) {
    const answer = await ask("no-data", usual, { name: folder.name, hint, refusal });
    if (answer === "" || answer === "again") return answer;
    if (answer === "start") return showMessage(await moveTo(folder, saving.holdsOnlyCopy));
    const [chosen] = (await picked(showOpenFilePicker({ startIn: folder.handle }))) ?? [];
    if (!chosen) continue;
    refusal = await moveTo(folder, saving.holdsOnlyCopy, await chosen.getFile());
    if (!refusal) return;
  }
}

// The answer that she most likely wants, and why. `file` is one in the folder that could be brought in.
function adviceForNoData(file) {
  const kept = saving.holdsOnlyCopy ? " What is in this tab will be saved here too." : "";
  if (openFolder && kept) return ["start", "“Start here” saves everything that is in this tab."];
  if (openFolder) return ["again", `Your classes are in “${openFolder.name}”, and stay there if you start afresh here.`];
  if (earlier.hadFolder) return ["again", `For the classes that you had last time, choose again, and find their folder.${kept}`];
  if (earlier.fileName !== undefined) return ["bring", `Your classes are in ${earlier.fileName || "your old data file"}, so bring that in.${kept}`];
  if (file) return ["bring", `It holds ${file}. If that is your data file or a backup, bring it in.${kept}`];
  return ["start", `If you are new to Dice Box, start here.${kept}`];
}

// Gives the reason if it was refused. The page is locked meanwhile, as its database is being replaced.
function moveTo({ handle, name, number }, keepTab, file = undefined) {
  return locked(`Opening ${file?.name ?? name}`, async () => {
    const refusal = await python("open_folder", number, name, keepTab, file);
    if (refusal) return refusal;
    if (openFolder && !keepTab) forgetTyping();
    [openFolder, earlier.hadFolder] = [handle, true];
    await Promise.all([remember("hadFolder", true), forget("lastFileName")]);
    await showAgain();
    return "";
  });
}

async function save() {
  await openFolder.requestPermission(WRITING);
  await locked("Saving", () => python("save").then(showAgain));
}
