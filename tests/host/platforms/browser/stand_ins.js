// In place of the browser's pickers, and the handles that they return. `host` is Driver.answer in driver.py.

(() => {
  const ask = async (...question) => {
    const { error, value } = await host(...question);
    if (error) throw new DOMException("", error);
    return value;
  };

  const fileHandle = (path) => ({
    kind: "file",
    name: path.split("/").pop(),
    async getFile() {
      const [content, lastModified] = await ask("read_file", path);
      return new File([Uint8Array.fromBase64(content)], this.name, { lastModified });
    },
    async createWritable() {
      const parts = [];
      await ask("begin_file", path);
      return {
        write: async (bytes) => void parts.push(bytes),
        close: async () => ask("write_file", path, (await new Blob(parts).bytes()).toBase64()),
        abort: () => ask("abort_file", path),
      };
    },
  });
  const folderHandle = (path) => ({
    name: path.split("/").pop(),
    requestPermission: () => ask("permission"),
    async *values() {
      for (const [name, size, lastModified] of await ask("list_files", path)) {
        yield { kind: "file", name, getFile: async () => ({ size, lastModified }) };
      }
    },
    keys() {
      return this.values();
    },
    async getFileHandle(name, { create } = {}) {
      if (create) await ask("create_file", `${path}/${name}`);
      return fileHandle(`${path}/${name}`);
    },
    removeEntry: (name) => ask("remove_file", `${path}/${name}`),
  });
  window.showDirectoryPicker = async () => folderHandle(await ask("pick_folder"));
  window.showOpenFilePicker = async () => [fileHandle(await ask("pick_file"))];

  const ports = new Map();
  const port = (name, isBox) => ({
    getInfo: () => ({ usbVendorId: isBox ? 0x2e8a : 0x2341, usbProductId: 0x0005 }),
    async open() {
      let isOpen = true;
      await ask("open_port", name);
      this.writable = new WritableStream({ write: (bytes) => ask("write_port", name, bytes.toBase64()) });
      this.readable = new ReadableStream({
        async pull(queue) {
          while (isOpen) {
            const heard = await ask("read_port", name);
            if (heard && isOpen) return queue.enqueue(Uint8Array.fromBase64(heard));
          }
        },
        cancel: () => void (isOpen = false),
      });
    },
    setSignals: async () => {},
    close: () => ask("close_port", name),
  });
  if (!navigator.serial) return;
  navigator.serial.requestPort = () => ask("pick_port");
  navigator.serial.getPorts = async () =>
    (await ask("allowed_ports")).map(([name, isBox]) => ports.get(name) ?? ports.set(name, port(name, isBox)).get(name));
})();
