// Starts Python in a worker, and a second one if the virtual box is wanted.

const element = (id) => document.getElementById(id);
const say = (words) => (element("starting-text").textContent = words);
let packed;
let callProgram;

async function result(answer) {
  const [error, value] = await answer;
  if (error) throw Object.assign(new Error(value), { name: /RangeError|MemoryError/.test(value) ? "RangeError" : error });
  return value;
}

const python = (name, ...values) => result(callProgram("python", ["dicebox.tab", name, ...values]));

async function startWorker(handlers) {
  const source = "data:text/javascript," + encodeURIComponent(element("worker").textContent);
  const call = link(new Worker(source, { type: "module" }), handlers);
  await result(call("start", [packed]));
  return call;
}

// The virtual box's worker pulls one line at a time, and each pull carries its answer to the line before.
const forBox = new TransformStream();
const [boxWriter, boxReader] = [forBox.writable.getWriter(), forBox.readable.getReader()];
let boxWorker;
let asked;
const boxHandlers = {
  storedFlash: async () => (await recall("flash")) ?? {},
  storeFlash: (files) => remember("flash", files),
  async nextLine(answer) {
    asked?.resolve(answer);
    asked = (await boxReader.read()).value;
    return asked.line;
  },
};

const virtualBox = {
  askBox,
  virtualBoxMayHaveNewGames: async () => Boolean(await recall("flash")) && !(await recall("flashIsSynced")),
  noteVirtualBoxSynced: (isSynced) => remember("flashIsSynced", isSynced),
};

function askBox(line) {
  boxWorker ??= startWorker(boxHandlers).then((call) => call("python", ["dicebox.browser.box_worker", "serve"]));
  return new Promise((resolve) => boxWriter.write({ line, resolve }));
}

async function start() {
  say("Unpacking…");
  await new Promise((parsed) => (document.readyState === "loading" ? addEventListener("DOMContentLoaded", parsed) : parsed()));
  const text = atob(element("pack").textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  packed = new Blob([bytes]);
  element("pack").remove();
  say("Starting…");
  await recallLastFile();
  callProgram = await startWorker({ ...cable, ...dataFile, ...virtualBox, download, showProgress });
  say("Nearly ready…");
  await python("watch");
  await visit(inTab(), undefined, "replaceState");
  element("starting").remove();
  element("bar").hidden = false;
  connectButtons();
}

function stop(words) {
  document.querySelector("progress").hidden = true;
  say(words);
}

if (!isSecureContext) {
  stop("Dice Box cannot work from an address that begins with http://, as browsers allow such pages no files or USB ports. Use an https:// address, or download this page and double-click the file.");
} else if (WebAssembly.Suspending && navigator.serial && window.showSaveFilePicker && navigator.locks) {
  const busy = "Dice Box is already open in another tab. Use that one, or close it and this one will start.";
  navigator.locks.query().then(({ held }) => held.some(({ name }) => name === "dicebox") && stop(busy));
  // Held for as long as the tab is open, so that two never write one file or share one box.
  navigator.locks.request("dicebox", async () => {
    document.querySelector("progress").hidden = false;
    await start().catch((error) => stop(`Dice Box could not start. Your data is untouched. (${error.message})`));
    await new Promise(() => {});
  });
} else {
  stop("This browser cannot run Dice Box. Open this file in an up-to-date Chrome or Edge, on a laptop or a Chromebook.");
}
