// Carries bytes to and from the boards that the teacher has allowed.

const MICROPYTHON_PICO = { usbVendorId: 0x2e8a, usbProductId: 0x0005 };
const READ_MS = 50;
const WRITE_MS = 3000;
const knownPorts = [];
const lines = new Map(); // the open ports, by name

const portName = (port) => `USB port ${knownPorts.indexOf(port) + 1}`;
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function listen(line) {
  try {
    for (let part; !(part = await line.reader.read()).done; line.wake()) line.heard.push(...part.value);
  } catch {
    // unplugged
  }
  line.ended = true;
  line.wake();
}

const cable = {
  async ports() {
    const ports = await navigator.serial.getPorts();
    knownPorts.push(...ports.filter((port) => !knownPorts.includes(port)));
    return ports.filter((port) => port.connected !== false).map(portName);
  },

  async openPort(name) {
    const port = knownPorts.find((each) => portName(each) === name);
    await port.open({ baudRate: 115200, bufferSize: 16384 });
    const line = { port, reader: port.readable.getReader(), writer: port.writable.getWriter(), heard: [], wake() {} };
    lines.set(name, line);
    listen(line);
    await port.setSignals({ dataTerminalReady: true }).catch(() => {}); // without it a Pico does not send
  },

  // False if the board takes nothing in.
  writePort: (name, bytes) =>
    Promise.race([lines.get(name).writer.write(bytes).then(() => true), pause(WRITE_MS).then(() => false)]),

  async readPort(name, wait) {
    const line = lines.get(name);
    if (wait && !line.heard.length && !line.ended) {
      await Promise.race([new Promise((wake) => (line.wake = wake)), pause(READ_MS)]);
    }
    if (line.ended && !line.heard.length) throw new Error("unplugged");
    return Uint8Array.from(line.heard.splice(0));
  },

  async closePort(name) {
    const { port, reader, writer } = lines.get(name);
    lines.delete(name);
    await Promise.allSettled([reader.cancel(), writer.abort()]);
    reader.releaseLock();
    writer.releaseLock();
    await port.close().catch(() => {});
  },
};

async function addBox() {
  await navigator.serial.requestPort({ filters: [MICROPYTHON_PICO] });
  if (!shown.startsWith("/boxes")) visit("/boxes");
}
