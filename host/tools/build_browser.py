"""`make browser`: writes the teacher's page and the pupils' page, each as one HTML file. It needs Node.js.

Each holds its shell from SHELL, and a pack in base64. The pack is gzipped: a JSON object of each
file's size by name, a zero byte, and then the files. A name that begins with / is a path in the worker.
"""

import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from base64 import b64encode
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from modulefinder import ModuleFinder
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import jinja2

from dicebox.common import languages, paths
from dicebox.common.languages import box_tables
from dicebox.install import bundle
from shared_rules import VERSION

PYODIDE = "314.0.8"
_PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_SITE = "/lib/python3.14/site-packages"
_HOST = Path(__file__).parents[1]
SHELL = _HOST / "dicebox/platforms/browser/js"
_WEB = _HOST / "dicebox/web"
_SCRIPTS = ("link", "python", "storage", "cable", "folder", "choosing", "bar", "reload", "pages", "start")
# The sources whose marked texts the pupils' page shows.
PUPILS_TEXTS = (
    "host/dicebox/platforms/browser/js/pupils",
    "host/dicebox/web/templates/virtual_box",
    "host/dicebox/virtual/typist",
)
_LEFT_OUT = shutil.ignore_patterns(
    "js", "__pycache__", "*.so", "*.pyd", "*.pyi", "*.c", "*.dist-info", "bin", "share", "cli", "desktop"
)
# Parts of Python's standard library, which are left out to keep the pages small and quick to start.
_UNUSED = """_pyrepl bdb cProfile cmd dbm doctest ftplib imaplib mailbox modulefinder optparse pdb pickletools
    poplib profile pstats pyclbr shelve smtplib tabnanny timeit trace wave xmlrpc zipapp """
_UNUSED_BY_PUPILS = """_pydatetime _pydecimal _pyio argparse configparser csv ctypes email fractions html http
    multiprocessing plistlib pydoc statistics tarfile unittest uuid wsgiref xml zoneinfo """


def build(out: Path) -> None:
    """Beside dicebox.html go dicebox-pupils.html, and dicebox-notices.txt with the notices of both."""
    with TemporaryDirectory() as folder:
        work = Path(folder)
        runtime = fetch_pyodide(work)
        notices = _gather_python(work)
        _run("node", _HOST / "tools/precompile.mjs", work)
        library, site = work / "python_stdlib.zip", work / "site"
        teachers = runtime | _python_files(library, _UNUSED, site, site.rglob("*"))
        pupils = runtime | _python_files(library, _UNUSED + _UNUSED_BY_PUPILS, site, _pupils_program(site))
    out.parent.mkdir(parents=True, exist_ok=True)
    # The teacher's page comes last, as make takes it for a sign that all are written.
    for path, text in (
        (out.with_name(f"{out.stem}-notices.txt"), notices),
        (out.with_name(f"{out.stem}-pupils.html"), pupils_page(pupils)),
        (out, page("dicebox.html", teachers, script(*_SCRIPTS), notices)),
    ):
        path.write_text(text, encoding="utf-8", newline="\n")


def _python_files(library: Path, unused: str, site: Path, program: Iterable[Path]) -> dict[str, bytes]:
    files = sorted(filter(Path.is_file, program))
    for source in (path for path in files if path.suffix == ".py"):
        imported = re.findall(r"^ *(?:import|from) (\w+)", _read(source), re.M)
        if lacking := set(imported) & set(unused.split()):
            sys.exit(f"{source.relative_to(site)} imports {min(lacking)}, which {__file__} leaves out.")
    trimmed = io.BytesIO()
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(trimmed, "w") as new:
        for member in old.infolist():
            if re.split("[/.]", member.filename)[0] not in unused.split():
                new.writestr(member, old.read(member))
    return {"python_stdlib.zip": trimmed.getvalue()} | {
        f"{_SITE}/{path.relative_to(site).as_posix()}": path.read_bytes() for path in files
    }


def _pupils_program(site: Path) -> set[Path]:
    """The virtual box, and those of the host tool's modules that the pupils' page imports."""
    others = [path.stem for path in site.iterdir() if path.name != "dicebox"]
    finder = ModuleFinder([str(site)], excludes=[*others, "dicebox.common.languages"])
    finder.import_hook("dicebox.platforms.browser.pupils")
    files = set()
    for source in (
        Path(vars(module)["__file__"]) for module in finder.modules.values() if vars(module)["__file__"]
    ):
        files |= {source, *source.parent.glob(f"__pycache__/{source.stem}.*")}
    for folder in ("shared_rules", "dicebox/firmware", "dicebox/virtual/sim"):
        files |= set((site / folder).rglob("*"))
    return files - {site / "dicebox/firmware" / bundle.PACKED.name}


def pupils_page(files: dict[str, bytes]) -> str:
    return page(
        "pupils.html",
        files,
        "\n".join(
            [
                _read(_WEB / "static/virtual.js"),
                script("link", "python", "storage", "pupils_language", "pupils"),
            ]
        ),
        _read(SHELL / "notices-pyodide.txt"),
        style=_read(
            _HOST / "dicebox/reports/static/base.css", _WEB / "static/virtual.css", SHELL / "pupils.css"
        ),
        texts=_pupils_texts(),
    )


def _pupils_texts() -> dict[str, dict[str, str]]:
    """For each language, the translations by their English."""
    tables: dict[str, dict[str, str]] = {languages.ENGLISH: {}}
    for code in list(languages.available())[1:]:
        tables[code] = {message.msgid: message.msgstr for message in languages.needed_by(code, *PUPILS_TEXTS)}
    return tables


def fetch_pyodide(work: Path) -> dict[str, bytes]:
    _run("npm", "pack", "--silent", "--pack-destination", work, f"pyodide@{PYODIDE}")
    archive = work / f"pyodide-{PYODIDE}.tgz"
    if b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != _PYODIDE_SHA512:
        sys.exit(f"What came is not Pyodide {PYODIDE}, so nothing was built.")
    (work / "package").mkdir()
    with tarfile.open(archive) as package:
        files = {name: _member(package, name) for name in (*_RUNTIME, "python_stdlib.zip")}
    for name, content in files.items():
        (work / "package" / name).write_bytes(content)
    return files


def _member(package: tarfile.TarFile, name: str) -> bytes:
    member = package.extractfile(f"package/{name}")
    assert member
    return member.read()


def _gather_python(work: Path) -> str:
    """Puts the program and its libraries in `site`, and gives their notices."""
    wheels, site = work / "wheels", work / "site"
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile")
    _run(*pip, "--target", wheels, "--requirement", SHELL / "requirements.txt")
    for source, place in (
        (wheels, site),
        (_HOST / "dicebox", site / "dicebox"),
        (paths.SHARED_RULES, site / "shared_rules"),
        (paths.FIRMWARE, site / "dicebox/firmware"),
    ):
        shutil.copytree(source, place, ignore=_LEFT_OUT)
    bundle.pack(bundle.compile_firmware(), site / "dicebox/firmware" / bundle.PACKED.name)
    box_tables.write(site / "dicebox/firmware/languages")  # a browser takes too long to read a catalogue
    libraries = sorted(distributions(path=[str(wheels)]), key=lambda library: library.name.lower())
    return "\n\n".join([_read(*sorted(SHELL.glob("notices-*.txt"))), *map(_notice, libraries)])


def _notice(library: Distribution) -> str:
    texts = [
        file.read_text() for file in library.files or () if file.name.upper().startswith(("LICEN", "COPYING"))
    ]
    about = [
        f"{name}: {value}"
        for name in ("Author", "Home-page", "License-Expression", "License", "Classifier")
        for value in library.metadata.get_all(name, [])
        if name != "Classifier" or value.startswith("License")
    ]
    return "\n".join([f"==== {library.name} {library.version}", *(texts or about)])


def page(template: str, files: dict[str, bytes], code: str, notices: str, **parts: object) -> str:
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    pack = gzip.compress(b"".join([sizes.encode(), b"\0", *files.values()]), mtime=0)
    loader = jinja2.FileSystemLoader([SHELL, _WEB / "templates"])
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.get_template(template).render(
        parts,
        _=str,
        version=VERSION,
        icon="data:image/svg+xml," + quote(_read(_WEB / "static/icon.svg")),
        script=code,
        script_hash="sha256-" + b64encode(hashlib.sha256(code.encode()).digest()).decode(),
        worker=script("link", "worker"),
        notices=notices,
        pack=b64encode(pack).decode(),
    )


def script(*names: str) -> str:
    return _read(*(SHELL / f"{name}.js" for name in names))


def _read(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _run(program: str, *arguments: object) -> None:
    if not (found := shutil.which(program)):
        sys.exit(f"Building the one file needs {program}: install Node.js, and try again.")
    subprocess.run([found, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
