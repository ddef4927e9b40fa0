// Keeps what the teacher is working on when a page is shown again, she goes Back, or the tab is reloaded.

const typedIn = new Set(); // the controls in the frame that the teacher has changed

// The same, for pages that she has left, by the key of their history entry. It may hold names, so it is only in memory.
const typedEarlier = new Map();
const MOST_PAGES_LEFT = 10; // each holds on to its whole page

function keepTyping(entry) {
  typedEarlier.delete(entry);
  if (typedIn.size) typedEarlier.set(entry, [...typedIn]);
  if (typedEarlier.size > MOST_PAGES_LEFT) typedEarlier.delete(typedEarlier.keys().next().value);
}

// After an erase, or on opening other data.
function forgetTyping() {
  typedIn.clear();
  typedEarlier.clear();
}

function noteTyping({ target }) {
  if (target.form && target.name) typedIn.add(target);
}

// Copies what was typed in the page that has just been removed into the same controls of the new one.
function copyTyping(controls, page) {
  const isTick = (control) => ["checkbox", "radio"].includes(control.type);
  const identity = (control) => [control.form?.getAttribute("action"), control.name, isTick(control) && control.value].join();
  const alike = (control, where) => [...where.querySelectorAll("[name]")].filter((each) => identity(each) === identity(control));
  for (const old of controls) {
    const fresh = alike(old, page)[alike(old, old.ownerDocument).indexOf(old)];
    if (!fresh) continue;
    const property = isTick(old) ? "checked" : old.type === "file" ? "files" : "value";
    fresh[property] = old[property];
    fresh.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// Reloading the tab closes the folder, so the reload keys refresh only the frame.
function reloadInPlace(event) {
  const isCtrlR = event.key?.toLowerCase() === "r" && (event.ctrlKey || event.metaKey);
  if (event.shiftKey || !(isCtrlR || ["F5", "BrowserRefresh"].includes(event.key))) return;
  event.preventDefault();
  showAgain();
}

// A class list, gradebook or question that a page is about must outlive a real reload, so it goes in that page's
// history entry. The browser writes those to disk, so it is encrypted, with a secret from the teacher's data.
async function cipherKey(secret) {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}

const uploadsSeen = new Set(); // Python has had these since the tab was loaded, and may have finished with them

async function encryptedUpload(address) {
  const upload = await python("upload_in", address);
  if (!upload) return undefined;
  uploadsSeen.add(upload.key);
  const cipher = { name: "AES-GCM", iv: crypto.getRandomValues(new Uint8Array(12)) };
  const plain = await new Blob([upload.name, "\0", upload.data]).arrayBuffer();
  return { key: upload.key, cipher, bytes: await crypto.subtle.encrypt(cipher, await cipherKey(upload.secret), plain) };
}

async function putUploadBack(upload) {
  if (!upload || !openFolder || uploadsSeen.has(upload.key)) return;
  const key = await cipherKey(await python("reload_secret"));
  const plain = await crypto.subtle.decrypt(upload.cipher, key, upload.bytes).catch(() => null);
  if (!plain) return; // other data is open, or a name has been erased since
  const bytes = new Uint8Array(plain);
  const end = bytes.indexOf(0);
  await python("put_upload_back", upload.key, new TextDecoder().decode(bytes.subarray(0, end)), bytes.slice(end + 1));
}

addEventListener("keydown", reloadInPlace);
addEventListener("beforeunload", (event) => {
  const hasUnsentForm = [...typedIn].some((control) => control.form?.getAttribute("method") === "post");
  if (saving.holdsOnlyCopy || hasUnsentForm) event.preventDefault();
});
