// An RP2040 in rp2040js, with the delays and parts that it lacks. Obeys one JSON line at a time from emulator.py.
// Time passes only inside `run`, so the speed of this computer never shows in a measurement.

const fs = require("node:fs");
const readline = require("node:readline");
const { FIFO, GPIOPinState, Simulator, USBCDC } = require("rp2040js");

const CYCLE_NS = 8;
const ERASE_NS = 45e6; // a 4 kB sector
const PROGRAM_NS = 0.4e6; // a 256-byte page
const USB_PACKET_US = 53; // full-speed USB carries at most 19 bulk packets a millisecond
const SPI_BITS_A_BYTE = 9.5; // in mode 0, the chip pauses between bytes
const LIGHT_ONE_NS = 600; // a WS2812 reads a longer pulse as 1
const LIGHT_LATCH_NS = 280e3; // and shows its colour after this long a pause
const IC_TX_EMPTY = 1 << 4;
const PIO_JOIN_RX = 1 << 31;

let chip, clock, cdc, usbReady, toBoard, events, flashBytes, keyDown;
let stalledCycles = 0;
const atNextErase = [];

const nothing = () => {};
const note = (kind, ...details) => events.push([clock.micros, kind, ...details]);

// 16 kB in lines of 8 bytes, two to a set, with the one used last kept first. Returns what empties it.
function fitCache(missCycles) {
  const lines = new Int32Array(2048);
  const charge = (address) => {
    const line = address >>> 3;
    const set = (line & 1023) << 1;
    if (address >>> 24 === 0x10 && lines[set] !== line) {
      if (lines[set + 1] !== line) stalledCycles += missCycles;
      lines[set + 1] = lines[set];
      lines[set] = line;
    }
    return address;
  };
  chip.core.readUint8 = (address) => chip.readUint8(charge(address));
  chip.core.readUint16 = (address) => chip.readUint16(charge(address));
  chip.core.readUint32 = (address) => chip.readUint32(charge(address));
  return () => lines.fill(0);
}

// A flash chip ignores the address bits that it has no use for, so its content repeats through all 16 MB.
function forEachCopy(offset, action) {
  for (let at = offset % flashBytes; at < chip.flash.length; at += flashBytes) action(at);
}

// rp2040js has no flash chip, so each flash routine in the ROM becomes a breakpoint and a return.
function fitFlash(missCycles) {
  const routines = {
    IF: nothing,
    EX: nothing,
    FC: fitCache(missCycles),
    CX: nothing,
    RE(offset, count) {
      forEachCopy(offset, (at) => chip.flash.fill(0xff, at, at + count));
      atNextErase.splice(0).forEach(schedulePin);
      clock.tick((count / 4096) * ERASE_NS);
      note("erase");
    },
    RP(offset, source, count) {
      forEachCopy(offset, (at) => {
        for (let i = 0; i < count; i++) chip.flash[at + i] &= chip.readUint8(source + i);
      });
      clock.tick((count / 256) * PROGRAM_NS);
      note("program");
    },
  };
  const rom = new Uint16Array(chip.bootrom.buffer);
  const traps = [];
  for (let entry = rom[0x14 / 2] / 2; rom[entry]; entry += 2) {
    const routine = routines[String.fromCharCode(rom[entry] & 0xff, rom[entry] >> 8)];
    if (routine) rom.set([0xbe00 | (traps.push(routine) + 0x7f), 0x4770], rom[entry + 1] >> 1);
  }
  chip.onBreak = (code) => {
    if (!traps[code - 0x80]) throw new Error(`the processor halted at 0x${chip.core.PC.toString(16)}`);
    traps[code - 0x80](...chip.core.registers);
  };
}

// Each chip is 256 registers that read back as given. All writes are reported, which is how the
// display is read. A byte takes nine bit-times at the speed that the firmware chose.
function fitI2c(bus, chips) {
  let address, written, register, finish;
  const alarm = clock.createAlarm(() => finish());
  const after = (bits, action) => {
    finish = action;
    alarm.schedule(bits * (bus.sclLowPeriod + bus.sclHighPeriod) * CYCLE_NS);
  };
  const report = () => {
    if (written?.length) note("i2c", address, Buffer.from(written).toString("hex"));
    written = [];
  };
  // The SDK waits for TX_EMPTY after every byte, refused or not, and the chip raises it only then.
  const sent = (complete) =>
    after(9, () => {
      complete();
      if (bus.txFIFO.empty) bus.setInterrupts(IC_TX_EMPTY);
    });
  const nextCommand = bus.nextCommand.bind(bus);
  bus.nextCommand = () => {
    nextCommand();
    if (bus.busy) bus.clearInterrupts(IC_TX_EMPTY);
  };
  bus.onStart = () => {
    report();
    after(1, () => bus.completeStart());
  };
  bus.onConnect = (target) => {
    address = target;
    sent(() => bus.completeConnect(address in chips));
  };
  bus.onWriteByte = (value) => {
    if (written.push(value) === 1) register = value;
    sent(() => bus.completeWrite(true));
  };
  bus.onReadByte = () => sent(() => bus.completeRead(chips[address][register++ & 0xff] ?? 0));
  bus.onStop = () =>
    after(1, () => {
      report();
      bus.completeStop();
    });
}

// Reports each run of commands or of pixels that ends while the display is selected and out of reset.
function fitSpiDisplay({ bus, cs, dc, reset }) {
  const spi = chip.spi[bus];
  const isHigh = (pin) => chip.gpio[pin].value === GPIOPinState.High;
  let byte, isPixels;
  const written = [];
  const report = () => written.length && note("spi", isPixels, Buffer.from(written.splice(0)).toString("hex"));
  const alarm = clock.createAlarm(() => {
    if (!isHigh(cs) && isHigh(reset)) {
      isPixels = isHigh(dc);
      written.push(byte);
    }
    spi.completeTransmit(0);
  });
  spi.onTransmit = (value) => {
    byte = value;
    alarm.schedule((SPI_BITS_A_BYTE * 1e9) / spi.clockFrequency);
  };
  for (const pin of [cs, dc]) chip.gpio[pin].addListener(report);
}

// Reports the bits that a chain of WS2812 lights has been sent.
function fitLights({ pin }) {
  const bits = [];
  let roseAt;
  const latch = clock.createAlarm(() => note("lights", bits.splice(0).join("")));
  chip.gpio[pin].addListener((now, before) => {
    if (now === GPIOPinState.High) roseAt = clock.nanos;
    else if (before === GPIOPinState.High) {
      bits.push(Number(clock.nanos - roseAt > LIGHT_ONE_NS));
      latch.schedule(LIGHT_LATCH_NS);
    }
  });
}

// rp2040js runs PIO by this computer's clock. Ours only waits for pins, so it is run whenever one changes.
function fitPio() {
  for (const pio of chip.pio) {
    pio.run = () => {
      for (const machine of pio.machines.filter((each) => each.enabled)) {
        if (machine.shiftCtrl & PIO_JOIN_RX && machine.rxFIFO.size < 8) machine.rxFIFO = new FIFO(8);
        do machine.step();
        while (!machine.waiting);
      }
    };
  }
}

// A key that is down joins its row to its column.
function fitKeypad({ rows }) {
  keyDown = null;
  for (const row of rows) chip.gpio[row].addListener(followRow);
}

function followRow() {
  if (keyDown) chip.gpio[keyDown.column].setInputValue(chip.gpio[keyDown.row].value !== GPIOPinState.Low);
}

// `pin` is a number, or the row and column of a key.
function setPin(pin, high) {
  if (typeof pin === "number") chip.gpio[pin].setInputValue(high);
  else {
    keyDown = high ? null : pin;
    if (high) chip.gpio[pin.column].setInputValue(true);
    followRow();
  }
  for (const pio of chip.pio) pio.run();
}

function schedulePin([us, pin, high]) {
  clock.createAlarm(() => setPin(pin, high)).schedule(us * 1000);
}

// The ring oscillator's random bit is stuck in rp2040js.
function fitRandomBit(seed) {
  const oscillator = chip.peripherals[0x40060];
  const read = oscillator.readUint32.bind(oscillator);
  oscillator.readUint32 = (offset) =>
    offset === 0x1c ? (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 31 : read(offset);
}

function fitUsb() {
  usbReady = false;
  toBoard = [];
  chip.usbCtrl.readDelayMicroseconds = chip.usbCtrl.writeDelayMicroseconds = USB_PACKET_US;
  cdc = new USBCDC(chip.usbCtrl);
  cdc.onDeviceConnected = () => (usbReady = true);
  cdc.onSerialData = (data) => data.length && note("usb", Buffer.from(data).toString("hex"));
}

function feedUsb() {
  if (!usbReady || !toBoard.length || !cdc.txFIFO.empty) return;
  // The last byte sets the packet going; sent one by one, the first would travel alone.
  const packet = toBoard.splice(0, 448);
  const last = packet.pop();
  for (const byte of packet) cdc.txFIFO.push(byte);
  cdc.sendSerialByte(last);
}

const commands = {
  power_on({ rom, flash, miss_cycles, i2c, spi_display, lights, keypad, seed }) {
    ({ rp2040: chip, clock } = new Simulator());
    // It complains of each register that it lacks, such as those of the second core.
    chip.logger = { debug: nothing, info: nothing, warn: nothing, error: nothing };
    console.warn = nothing;
    chip.loadBootrom(Uint32Array.from(rom));
    const content = fs.readFileSync(flash);
    flashBytes = content.length;
    forEachCopy(0, (at) => chip.flash.set(content, at));
    fitFlash(miss_cycles);
    chip.i2c.forEach((bus, number) => fitI2c(bus, i2c[number] ?? {}));
    if (spi_display) fitSpiDisplay(spi_display);
    if (lights) fitLights(lights);
    if (keypad) fitKeypad(keypad);
    fitPio();
    fitRandomBit(seed);
    fitUsb();
    for (const pin of chip.gpio) pin.setInputValue(true); // pull-ups, and USB power on GP24
    chip.adc.channelValues[3] = 2000; // VSYS at 4.8 V
    chip.core.PC = 0x10000000;
  },

  save_flash({ flash }) {
    fs.writeFileSync(flash, chip.flash.subarray(0, flashBytes));
  },

  set_pin({ pin, high }) {
    setPin(pin, high);
  },

  write_word({ address, value }) {
    chip.writeUint32(address, value);
  },

  // Each change is [microseconds, pin, high], timed from now or from the start of the next erase.
  schedule_pins({ changes, at_erase }) {
    if (at_erase) atNextErase.push(...changes);
    else changes.forEach(schedulePin);
  },

  run({ us, usb }) {
    for (const byte of Buffer.from(usb, "hex")) toBoard.push(byte);
    const { core } = chip;
    const end = clock.nanos + us * 1000;
    while (clock.nanos < end) {
      feedUsb();
      const pause = Math.min(end, clock.nanos + 100e3);
      while (clock.nanos < pause) {
        if (core.waiting) clock.tick(Math.min(clock.nanosToNextAlarm || 1000, pause - clock.nanos));
        else clock.tick((core.executeInstruction() + stalledCycles) * CYCLE_NS);
        stalledCycles = 0;
      }
    }
  },
};

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  events = [];
  commands[request.command](request);
  process.stdout.write(JSON.stringify({ now: clock.micros, events }) + "\n");
});
