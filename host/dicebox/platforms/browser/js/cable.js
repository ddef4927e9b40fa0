// Carries bytes to and from the boards that the teacher has allowed.

const READ_MS = 50;
const WRITE_MS = 3000;
const QUICKEST_CANCEL_MS = 400; // nobody reads and closes the list of ports this fast
let usbFilters = []; // one for each kind of board
const knownPorts = [];
const connections = new Map(); // the open ports, by name

const portName = (port) => `USB port ${knownPorts.indexOf(port) + 1}`;
const matches = (port, filter) => Object.entries(filter).every(([name, id]) => port.getInfo()[name] === id);
const isOurBoard = (port) => usbFilters.some((filter) => matches(port, filter));
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function listen(connection) {
  try {
    for (let part; !(part = await connection.reader.read()).done; connection.wake()) connection.received.push(...part.value);
  } catch {
    // unplugged
  }
  connection.ended = true;
  connection.wake();
}

const cable = {
  setUsbIds(ids) {
    usbFilters = ids.map(([usbVendorId, usbProductId]) => ({ usbVendorId, usbProductId }));
  },

  async ports() {
    // A school's policy, or another local page, may have been allowed other devices.
    const ports = (await navigator.serial.getPorts()).filter(isOurBoard);
    knownPorts.push(...ports.filter((port) => !knownPorts.includes(port)));
    return ports.filter((port) => port.connected !== false).map(portName);
  },

  async openPort(name) {
    const port = knownPorts.find((each) => portName(each) === name);
    await port.open({ baudRate: 115200, bufferSize: 16384 });
    const connection = { port, reader: port.readable.getReader(), writer: port.writable.getWriter(), received: [], wake() {} };
    connections.set(name, connection);
    listen(connection);
    await port.setSignals({ dataTerminalReady: true }).catch(() => {}); // without it a Pico does not send
  },

  // False if the board takes nothing in.
  writePort: (name, bytes) =>
    Promise.race([connections.get(name).writer.write(bytes).then(() => true), pause(WRITE_MS).then(() => false)]),

  async readPort(name, wait) {
    const connection = connections.get(name);
    if (wait && !connection.received.length && !connection.ended) {
      await Promise.race([new Promise((wake) => (connection.wake = wake)), pause(READ_MS)]);
    }
    if (connection.ended && !connection.received.length) throw new Error("unplugged");
    return Uint8Array.from(connection.received.splice(0));
  },

  async closePort(name) {
    const { port, reader, writer } = connections.get(name);
    connections.delete(name);
    await Promise.allSettled([reader.cancel(), writer.abort()]);
    reader.releaseLock();
    writer.releaseLock();
    await port.close().catch(() => {});
  },
};

// A policy that blocks serial ports gives the same error as Cancel, only sooner.
function whyNoBox(waitedMs) {
  const cure = "Ask your IT staff to allow serial ports for this page, or use the installed Dice Box.";
  if (waitedMs < QUICKEST_CANCEL_MS) return `The browser would not list any USB port, so your school has probably blocked them. ${cure}`;
  return `No box was added. If it was not in the list, try another cable, as some only charge. If no list appeared, your school may have blocked USB ports. ${cure}`;
}

async function addBox() {
  const asked = performance.now();
  try {
    await navigator.serial.requestPort({ filters: usbFilters });
  } catch {
    return showMessage(whyNoBox(performance.now() - asked));
  }
  if (!shown.startsWith("/boxes") && !typedIn.size) await visit("/boxes");
  const forgets = location.protocol === "file:" ? " The browser forgets boxes when it is closed, so press “Add a box” again after each restart." : "";
  showMessage(`The box is added.${forgets}`, false);
}
