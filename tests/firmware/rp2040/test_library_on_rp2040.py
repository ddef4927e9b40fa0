"""The library at the prompt of an emulated box, whose stack is far smaller than the unix build's."""

from tests.firmware.rp2040.emulated_box import emulated_box
from tests.firmware.rp2040.emulator_tests import MARKS, on_one_board
from tests.host.install.bootsel_drive import RP2040, flashed
from tests.support.command import dicebox

pytestmark = MARKS


@on_one_board
def test_the_library_marks_an_answer_and_refuses_one_that_would_fill_the_stack(image, tmp_path):
    file = tmp_path / "new.uf2"
    dicebox("image", file, "--board", image.board.name, "--uf2", image.path)
    with emulated_box(tmp_path, image.board) as box:
        box.power_on(flashed(image.blank_flash(), file.read_bytes(), RP2040))
        box.emulator.run(300, b"\x03")  # stops the program
        box.emulator.run(100, b"\x01")  # the raw REPL

        def marked(answer):
            code = f"from shared_rules import best_move; print(best_move((2, 5, 6)).mistake({answer}))\x04"
            return box.emulator.exchange(code.encode(), b"\x04>")

        assert b"remainder-too-big" in marked("'27, con un resto de 2'")
        assert b"ValueError: cannot read" in marked("'27' + '.' * 196 + '2'")
