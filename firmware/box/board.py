"""The Board class, through which the rest of the firmware uses the hardware. wiring.py creates it.

A part that is missing or has failed never raises an exception here. The box just carries on without it.
"""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from _mpy_shed.time_mp import _TicksMs as Ticks

    from box.drivers.battery import Battery
    from box.drivers.buttons import Buttons
    from box.drivers.buzzer import Buzzer
    from box.drivers.ds3231 import Ds3231
    from box.drivers.knob import Knob
    from box.drivers.knob_pio import PioKnob
    from box.drivers.lights import Lights
    from box.drivers.oled import Oled
    from box.drivers.shake import Shake

_QUICKEST_TAP_MS = const(20)
_DOUBLE_PRESS_MS = const(350)  # a child's double press, and one flash erase that delays its interrupt
_SAMPLE_MS = const(20)
_HEALTH_CHECK_MS = const(500)


class Board:
    def __init__(
        self,
        name: str,
        display: "Oled",
        knob: "Knob | PioKnob | None",
        buttons: "list[Buttons]",
        lights: "Lights | None",
        shake: "Shake | None",
        buzzer: "Buzzer | None",
        clock: "Ds3231 | None",
        battery: "Battery | None",
        random_bytes: "Callable[[int], bytes]",
        chip_id: bytes,
        flash_sectors: int,
    ) -> None:
        self.name = name
        self.has_knob = knob is not None  # if so, LEFT and RIGHT can come many times in a tenth of a second
        self.knob_button = knob.button if knob else ""  # the button that pushing the knob presses
        self.has_lights = lights is not None
        self.display_is_fixed = bool(display.fixed)  # if so, the display's settings are ignored
        self.random_bytes = random_bytes
        self.chip_id = chip_id
        self.flash_sectors = flash_sectors  # 0 if the description does not say
        self._display = display
        self._buttons = buttons
        # If a turn and a press cannot be told apart in time, the turn was probably first.
        self._inputs: list[Knob | PioKnob | Buttons] = [knob] if knob else []
        self._inputs += buttons
        self._lights = lights
        self._shake = shake
        self._buzzer = buzzer
        self._clock = clock
        self._battery = battery
        self._presses: list[tuple[str, Ticks]] = []  # those that poll has not yet returned, oldest first
        self._report = self._add_press  # bound once, as binding takes heap
        self._polled_at = self._sampled_at = self._checked_at = time.ticks_ms()
        self._last_press = ""
        self.pressed_at = self._polled_at  # when that press was made

    def configure(self, settings: dict[str, str]) -> None:
        """Applies the hardware settings. One that is left out gets its default."""
        self._display.configure(settings.get("display") == "sh1106", settings.get("picture") == "turned")
        if self._shake:
            self._shake.configure(settings.get("shake", "normal"))
        if self._buzzer:
            self._buzzer.enable(settings.get("sound") == "on")

    def poll(self) -> str | None:
        """Returns the next button name, digit or "SHAKE", if there is one.

        OK or ROLL pressed twice in quick succession, with nothing between, counts once.

        Call it every few milliseconds, as it also plays the buzzer's tune and revives parts that have failed.
        """
        now = time.ticks_ms()
        for source in self._inputs:
            if source.active:
                source.poll(now, self._report, time.ticks_diff(now, self._polled_at) >= _QUICKEST_TAP_MS)
        self._polled_at = now
        if self._presses:
            previous, previous_at = self._last_press, self.pressed_at
            self._last_press, self.pressed_at = name, at = self._presses.pop(0)
            is_double = name == previous and 0 <= time.ticks_diff(at, previous_at) < _DOUBLE_PRESS_MS
            return None if is_double and name in ("OK", "ROLL") else name
        previous_sample_at, shake = self._sampled_at, self._shake
        if time.ticks_diff(now, previous_sample_at) < _SAMPLE_MS:
            return None
        self._sampled_at = now
        if self._buzzer:
            self._buzzer.poll(now)
        if time.ticks_diff(now, self._checked_at) >= _HEALTH_CHECK_MS:
            self._checked_at = now
            self._display.check()
            if shake:
                shake.check()
            if self._battery:
                self._battery.check()
        if shake and shake.sample(now, previous_sample_at):
            self._last_press, self.pressed_at = "SHAKE", now
            return "SHAKE"
        return None

    def _add_press(self, name: str, at: "Ticks") -> None:
        index = len(self._presses)
        while index and time.ticks_diff(self._presses[index - 1][1], at) > 0:
            index -= 1
        self._presses.insert(index, (name, at))

    def button_names(self) -> set[str]:
        """The buttons and keys in the board's description. A keypad that is described may not be fitted."""
        return {name for group in self._buttons for name in group.names}

    def held(self) -> list[str]:
        """The buttons and keys that are down now."""
        return [name for group in self._buttons for name in group.held()]

    def show(self, frame: bytearray) -> None:
        self._display.show(frame)

    def light(self, inputs: "Container[str]") -> None:
        """Lights the keys with these names, on a board that has lights. Do not change `inputs` afterwards."""
        if self._lights:
            self._lights.show(inputs)

    def set_display_on(self, on: bool) -> None:
        self._display.set_display_on(on)
        if self._lights:
            self._lights.set_on(on)

    def beep(self, name: str) -> None:
        """Starts one of the tunes in drivers/buzzer.py, if the sound is on."""
        if self._buzzer:
            self._buzzer.play(name)

    def silence(self) -> None:
        if self._buzzer:
            self._buzzer.silence()

    def clock_time(self) -> int | None:
        """Unix time from the clock chip. None if there is no chip, or it has stopped since it was set."""
        return self._clock.time() if self._clock else None

    def set_clock(self, unix: int) -> None:
        if self._clock:
            self._clock.set(unix)

    def battery_low(self) -> bool:
        return self._battery is not None and self._battery.state == "low"

    def detects_shakes(self) -> bool:
        return self._shake is not None and self._shake.enabled and self._shake.sensor_name() != "none"

    def parts(self) -> dict[str, str]:
        """The state of each part, for the self-test and for the laptop."""
        return {
            "display": self._display.port.state,
            "sensor": self._shake.sensor_name() if self._shake else "none",
            "clock": self._clock.state() if self._clock else "none",
            "battery": self._battery.state if self._battery else "unknown",
        }

    def motion(self) -> int:
        """How hard the box is being moved, as a percentage of a firm shake."""
        return self._shake.percent() if self._shake else 0
