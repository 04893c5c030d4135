"""The compilers and runtimes that Arena knows by name: where each is, and how to get it."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Toolchain(NamedTuple):
    language: str
    programs: tuple[str, ...]
    """The first is the one that shows whether it is installed."""
    apt: str
    brew: str
    winget: str
    ask_home: tuple[str, ...] = ()
    """Arguments that make it print its own folder, when what is on the PATH may be a shim."""

    @property
    def how_to_get(self) -> str:
        commands = {
            "darwin": f"brew install {self.brew}",
            "win32": f"winget install {self.winget}",
        }
        return commands.get(sys.platform, f"sudo apt install {self.apt}")

    def home(self) -> Path | None:
        """The folder that has its `bin`, if it can say. Only fixed arguments are ever run."""
        if self.ask_home and (program := on_path(self.programs[0])):
            with suppress(OSError, subprocess.SubprocessError):
                command, nowhere = [program, *self.ask_home], Path(program).anchor
                said = subprocess.run(command, cwd=nowhere, capture_output=True, timeout=20)
                home = Path(os.fsdecode(said.stdout.strip()))
                if home.is_absolute() and shutil.which(self.programs[0], path=home / "bin"):
                    return home.resolve()
        return None


TOOLCHAINS = (
    Toolchain("C++", ("g++", "gcc", "c++", "cc"), "g++", "gcc", "BrechtSanders.WinLibs.POSIX.UCRT"),
    Toolchain("Go", ("go",), "golang-go", "go", "GoLang.Go", ("env", "GOROOT")),
    Toolchain("Java", ("javac", "java"), "default-jdk", "openjdk", "Microsoft.OpenJDK.21"),
    Toolchain("JavaScript", ("node",), "nodejs", "node", "OpenJS.NodeJS.LTS"),
    Toolchain(
        "Rust", ("rustc", "cargo"), "rustc", "rust", "Rustlang.Rustup", ("--print", "sysroot")
    ),
)


def toolchain_of(program: str) -> Toolchain | None:
    return next((each for each in TOOLCHAINS if program in each.programs), None)


def installed_languages() -> list[str]:
    return ["Python", *(each.language for each in TOOLCHAINS if on_path(each.programs[0]))]


def on_path(program: str) -> str | None:
    """Look only in absolute folders, so that the working directory has no say."""
    folders = (entry for entry in os.get_exec_path() if Path(entry).is_absolute())
    return shutil.which(program, path=os.pathsep.join(folders))
