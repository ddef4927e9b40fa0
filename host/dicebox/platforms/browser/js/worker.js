// Unpacks Python and the program, and passes calls in both directions. See host/tools/build_browser.py for the pack.

let pyodide;

async function unpack(packed) {
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(0) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at - 1)));
  return new Map(Object.entries(sizes).map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

async function start(packed) {
  const files = await unpack(packed);
  const module = (name) => import("data:text/javascript," + encodeURIComponent(new TextDecoder().decode(files.get(name))));
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    return new Response(files.get(name), { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, compiled] = await Promise.all([module("pyodide.mjs"), module("pyodide.asm.mjs")]);
  pyodide = await loadPyodide({ indexURL: "file:///packed/", createPyodideModule: compiled.default });
  for (const [name, content] of files) {
    if (!name.startsWith("/")) continue;
    pyodide.FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
    pyodide.FS.writeFile(name, content, { canOwn: true });
  }
  pyodide.registerJsModule("js_shell", {
    call,
    CHUNK_BYTES,
    blobOf: (bytes) => new Blob([bytes]),
    deferred: () => Promise.withResolvers(),
  });
}

async function python(module, name, ...values) {
  const converted = values.map((value) => pyodide.toPy(value));
  const result = await pyodide.pyimport(module)[name].callPromising(...converted);
  const plain = result?.toJs?.({ dict_converter: Object.fromEntries }) ?? result;
  [result, ...converted].forEach((proxy) => proxy?.destroy?.());
  return plain;
}

const call = link(self, { start, python });
//# sourceURL=worker.js
