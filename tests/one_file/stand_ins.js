// In place of the browser's pickers, and the handles that they return. `host` is Desk.answer in desk.py.

(() => {
  const ask = async (...question) => {
    const { error, value } = await host(...question);
    if (error) throw new DOMException("", error);
    return value;
  };

  const fileHandle = (name) => ({
    name,
    requestPermission: () => ask("permission"),
    getFile: async () => new Blob([Uint8Array.fromBase64(await ask("read_file", name))]),
    async createWritable() {
      let draft;
      await ask("begin_file");
      return { write: async (bytes) => (draft = bytes.toBase64()), close: () => ask("write_file", name, draft), abort: async () => {} };
    },
  });
  window.showSaveFilePicker = async () => fileHandle(await ask("pick_file"));
  window.showOpenFilePicker = async () => [fileHandle(await ask("pick_file"))];

  const ports = new Map();
  const port = (name) => ({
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
    (await ask("allowed_ports")).map((name) => ports.get(name) ?? ports.set(name, port(name)).get(name));
})();
