import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def dicebox(db, laptop, capsys):
    """Runs a command on `db`. Gives what it printed or, with `fails=True`, its one sentence."""

    def run(*arguments, fails=False):
        code = laptop.run(*arguments)
        printed = capsys.readouterr().out
        assert bool(code) == fails, code
        return code if fails else printed

    return run
