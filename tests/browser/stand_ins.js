// In place of the browser's pickers, and the handles that they return. `host` is Desk.answer in desk.py.

(() => {
  const ask = async (...question) => {
    const { error, value } = await host(...question);
    if (error) throw new DOMException("", error);
    return value;
  };

  const fileHandle = (name) => ({
    name,
    isSameEntry: async (other) => other.name === name,
    requestPermission: () => ask("permission"),
    getFile: async () => new Blob([Uint8Array.fromBase64(await ask("read_file", name))]),
    async createWritable() {
      const parts = [];
      await ask("begin_file");
      return {
        write: async (bytes) => void parts.push(bytes),
        close: async () => ask("write_file", name, (await new Blob(parts).bytes()).toBase64()),
        abort: async () => {},
      };
    },
  });
  window.showSaveFilePicker = async ({ suggestedName }) => fileHandle(await ask("pick_file_to_save", suggestedName));
  window.showOpenFilePicker = async () => [fileHandle(await ask("pick_file_to_open"))];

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
