// Starts the teacher's program, if the browser can run it and no other tab is running it.

const say = (words) => (element("starting-text").textContent = words);
let python;

// The browser's storage is only a convenience here, so a browser that refuses it is no error.
const leniently = (action) => withStorage("dicebox", action).catch(() => undefined);
const recall = (key) => leniently((store) => store.get(key));
const remember = (key, value) => leniently((store) => store.put(value, key));
const forget = (key) => leniently((store) => store.delete(key));

const virtualBox = {
  storedFlash: async () => (await recall("flash")) ?? {},
  storeFlash: (files) => remember("flash", files),
  virtualBoxMayHaveNewGames: async () => Boolean(await recall("flash")) && !(await recall("flashIsSynced")),
  noteVirtualBoxSynced: (isSynced) => remember("flashIsSynced", isSynced),
};

const forPython = { download, showProgress, showSaving, forgetTyping, earlierVisit: () => [earlier.hadFolder, earlier.fileName] };

async function start() {
  say("Starting…");
  await recallEarlierVisit();
  python = await startPython("dicebox.tab", { ...cable, ...folderAccess, ...virtualBox, ...forPython });
  say("Nearly ready…");
  await python("watch");
  await visit(inTab(), undefined, "replaceState");
  element("starting").remove();
  element("bar").hidden = false;
  showBar();
  connectButtons();
}

function stop(words) {
  document.querySelector("progress").hidden = true;
  say(words);
}

if (!isSecureContext) {
  stop("Dice Box cannot work from an address that begins with http://, as browsers allow such pages no files or USB ports. Use an https:// address, or download this page and double-click the file.");
} else if (WebAssembly.Suspending && navigator.serial && window.showDirectoryPicker && navigator.locks) {
  const busy = "Dice Box is already open in another tab. Use that one, or close it and this one will start.";
  navigator.locks.query().then(({ held }) => held.some(({ name }) => name === "dicebox") && stop(busy));
  // Held for as long as the tab is open, so that two never share one box.
  navigator.locks.request("dicebox", async () => {
    document.querySelector("progress").hidden = false;
    await start().catch((error) => stop(`Dice Box could not start. Your data is untouched. (${error.message})`));
    await new Promise(() => {});
  });
} else {
  stop("This browser cannot run Dice Box. Open this file in an up-to-date Chrome or Edge, on a laptop or a Chromebook.");
}
