// What both pages need in order to run Python in a worker.

const DOWNLOAD_MS = 60000; // time for the browser to take over a download
const element = (id) => document.getElementById(id);

async function result(answer) {
  const [error, value] = await answer;
  if (error) throw Object.assign(new Error(value), { name: /RangeError|MemoryError/.test(value) ? "RangeError" : error });
  return value;
}

function fromBase64(encoded) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(encoded);
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// Gives a function that calls the functions of a Python module by name. Python can call the `handlers`.
async function startPython(module, handlers) {
  await new Promise((parsed) => (document.readyState === "loading" ? addEventListener("DOMContentLoaded", parsed) : parsed()));
  const worker = new Worker("data:text/javascript," + encodeURIComponent(element("worker").textContent), { type: "module" });
  const failure = new Promise((_, reject) => (worker.onerror = (event) => reject(new Error(event.message ?? "no worker"))));
  const call = link(worker, handlers);
  const packed = new Blob([fromBase64(element("pack").textContent)]);
  element("pack").remove();
  await Promise.race([failure, result(call("start", [packed]))]);
  return (name, ...values) => result(call("python", [module, name, ...values]));
}

function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
