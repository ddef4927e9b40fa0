"""Release 1.4, taken from git's history."""

import subprocess

from tests.support.project import ROOT

COMMIT = "0c7dcd7"


def unpack(folder):
    """A Python that is started in `folder`, with -m or -c, imports that release in place of this one."""
    project = ROOT
    archive = subprocess.run(["git", "archive", COMMIT], cwd=project, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    (folder / "dicebox").symlink_to(folder / "host/dicebox")
    (folder / "dicebox/firmware").symlink_to(folder / "firmware")  # where a wheel has it
    return folder
