"""Finds Java and fetches the Stanford jars. They are GPL: we run them and ship none."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from paper_repro.core.errors import SetupError
from paper_repro.parsing.cache import cache_folder

CORENLP_VERSION = "4.5.10"
_ARTIFACT = f"edu.stanford.nlp:stanford-corenlp:{CORENLP_VERSION}"
_FETCH_MINUTES = 30
_JARS = {
    f"stanford-corenlp-{CORENLP_VERSION}.jar": (
        _ARTIFACT,
        "f813ce4ed7319d79225f2a520d40733075c6b3500dd0b81ee069229e461aab43",
    ),
    f"stanford-corenlp-{CORENLP_VERSION}-models.jar": (
        f"{_ARTIFACT}:jar:models",
        "a5da9f6feb35a0fd2ea2cbe8909bede3952965b238a68c833ae3e031ed9026a0",
    ),
}


def find_program(name: str) -> str:
    """Look in this environment first, which may not have been activated."""
    own = [str(Path(sys.prefix, folder)) for folder in ("lib/jvm/bin", "bin")]
    found = shutil.which(name, path=os.pathsep.join([*own, os.environ.get("PATH", "")]))
    if found is None:
        raise SetupError(
            f"The Stanford parser needs Java and Maven, and `{name}` was not found. Install them, "
            "for example with `conda install -c conda-forge openjdk maven`."
        )
    return found


def class_path() -> str:
    jars = [cache_folder() / name for name in _JARS]
    for jar in jars:
        if not jar.exists():
            _fetch(jar, *_JARS[jar.name])
    return os.pathsep.join(map(str, jars))


def _java_home() -> dict[str, str]:
    """The system's Java first: it trusts the system's certificates, and conda's has only its own.

    A real Java has a `release` file. macOS's /usr/bin/java is a stub, and has none.
    """
    programs = filter(None, (shutil.which("java"), find_program("java")))
    homes = (Path(program).resolve().parents[1] for program in programs)
    return next(({"JAVA_HOME": str(home)} for home in homes if (home / "release").is_file()), {})


def _fetch(jar: Path, artifact: str, checksum: str) -> None:
    jar.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=jar.parent) as folder:
        command = [find_program("mvn"), "-q", "-B", "dependency:copy", f"-Dartifact={artifact}"]
        try:
            done = subprocess.run(
                [*command, f"-DoutputDirectory={folder}"],
                cwd=folder,
                env={**_java_home(), **os.environ},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=60 * _FETCH_MINUTES,
                check=False,
            )
        except subprocess.TimeoutExpired:
            late = f"Maven did not fetch {artifact} within {_FETCH_MINUTES} minutes."
            raise SetupError(f"{late} Check the connection, and run again.") from None
        fetched = Path(folder, jar.name)
        if not fetched.exists():
            reason = (done.stdout + done.stderr).strip().partition("\n")[0]
            raise SetupError(f"Maven could not fetch {artifact}: {reason}")
        with fetched.open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() != checksum:
                raise SetupError(f"Maven fetched {artifact} with the wrong SHA-256.")
        fetched.replace(jar)
