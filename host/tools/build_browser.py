"""`make browser`: writes the teacher's page as one HTML file. It needs Node.js and npm.

The file holds the shell in host/shell, and a pack in base64. The pack is gzipped: a JSON object of each
file's size by name, a zero byte, and then the files. A name that begins with / is a path in the worker.
"""

import gzip
import hashlib
import html
import json
import shutil
import subprocess
import sys
import tarfile
from base64 import b64encode
from importlib.metadata import Distribution, distributions
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

from dicebox import paths
from dicebox.install import bundle
from shared_rules import VERSION

PYODIDE = "314.0.8"
_PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_SITE = "/lib/python3.14/site-packages"
_HOST = Path(__file__).parents[1]
SHELL = _HOST / "shell"
_SCRIPTS = ("link", "storage", "cable", "file", "bar", "reload", "pages", "start")
_LEFT_OUT = shutil.ignore_patterns(
    "__pycache__", "*.so", "*.pyd", "*.pyi", "*.c", "*.dist-info", "bin", "share", "cli", "desktop"
)


def build(out: Path) -> None:
    with TemporaryDirectory() as folder:
        work = Path(folder)
        files = fetch_pyodide(work)
        notices = _gather_python(work)
        _run("node", _HOST / "tools/precompile.mjs", work)
        files["python_stdlib.zip"] = (work / "python_stdlib.zip").read_bytes()
        for path in sorted(filter(Path.is_file, (work / "site").rglob("*"))):
            files[f"{_SITE}/{path.relative_to(work / 'site').as_posix()}"] = path.read_bytes()
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(page(files, _script(*_SCRIPTS), notices), encoding="utf-8", newline="\n")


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
    libraries = sorted(distributions(path=[str(wheels)]), key=lambda each: each.name.lower())
    return "\n\n".join([(SHELL / "notices.txt").read_text(encoding="utf-8"), *map(_notice, libraries)])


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


def page(files: dict[str, bytes], script: str, notices: str) -> str:
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    pack = gzip.compress(b"".join([sizes.encode(), b"\0", *files.values()]), mtime=0)
    icon = (_HOST / "dicebox/web/static/icon.svg").read_text(encoding="utf-8")
    return Template((SHELL / "dicebox.html").read_text(encoding="utf-8")).substitute(
        version=VERSION,
        icon="data:image/svg+xml," + quote(icon),
        script=script,
        script_hash="sha256-" + b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        worker=_script("link", "worker"),
        notices=html.escape(notices),
        pack=b64encode(pack).decode(),
    )


def _script(*names: str) -> str:
    return "\n".join((SHELL / f"{name}.js").read_text(encoding="utf-8") for name in names)


def _run(program: str, *arguments: object) -> None:
    if not (found := shutil.which(program)):
        sys.exit(f"Building the one file needs {program}: install Node.js, and try again.")
    subprocess.run([found, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
