"""Programs written against a release run unchanged, outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.released.frozen import each


def attempt(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "STATE_DIRECTORY": str(folder / "state")}
    return subprocess.run(
        command, shell=True, cwd=folder, env=env, capture_output=True, text=True, timeout=900
    )


@each("program", "*/*.py")
def test_a_python_program(program, tmp_path):
    name, code = program.name, program.read_text()
    command = f"{'pytest -q' if 'def test_' in code else 'python'} {name}"
    if own_command := re.match(r"# (\S+\.py): (.*)", code):
        name, command = own_command[1], f"{own_command[2]} --hands 4"
    shutil.copy(program, tmp_path / name)
    done = attempt(command, tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


@each("script", "*/*.sh")
def test_a_shell_script(script, tmp_path):
    shutil.copy(script, tmp_path)
    done = attempt(f"sh -e {script.name}", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


@each("table", "tables/*")
def test_a_stored_game_goes_on(table, tmp_path):
    shutil.copytree(table, tmp_path, dirs_exist_ok=True)
    done = attempt("python resume.py", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
