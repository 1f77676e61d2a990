"""The set-up script, on a pretend machine: it runs and installs nothing here."""

import importlib.util
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[1] / "packaging" / "start.py"


@pytest.fixture
def machine():
    return SimpleNamespace(programs={"apt-get"}, absent=set(), font=True, user=1000, failing=(), ran=[])


@pytest.fixture
def start(machine, tmp_path):
    spec = importlib.util.spec_from_file_location("start", SCRIPT)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)

    def run(words, **_):
        line = shlex.join(words)
        machine.ran.append(line)
        if "-m venv" in line:
            script.VENV.mkdir(exist_ok=True)
            script.PYTHON.touch()
        return SimpleNamespace(
            returncode=int(any(part in line for part in machine.failing)), args=words, stdout=""
        )

    def leave(message):
        raise SystemExit(message)

    (tmp_path / "pyproject.toml").write_text("first")
    vars(script).update(
        ROOT=tmp_path,
        VENV=tmp_path / "env",
        SCRIPTS=Path("bin"),
        PYTHON=tmp_path / "env" / "python",
        subprocess=SimpleNamespace(run=run, PIPE=-1, STDOUT=-2),
        shutil=SimpleNamespace(which=lambda name: name in machine.programs),
        os=SimpleNamespace(geteuid=lambda: machine.user, environ={}, fsencode=script.os.fsencode),
        sys=SimpleNamespace(platform="linux", version_info=(3, 11), executable="py", stderr=None, exit=leave),
        loads=lambda library: library not in machine.absent,
        has_font=lambda: machine.font,
    )
    return script


def test_a_machine_that_has_everything_is_left_alone(start, machine):
    start.get_system_libraries()
    assert machine.ran == []


@pytest.mark.parametrize(
    ("installer", "lines"),
    [
        (
            "apt-get",
            ["apt-get update", "apt-get install -y --no-install-recommends fonts-dejavu-core libegl1 libgl1"],
        ),
        ("dnf", ["dnf install -y dejavu-sans-fonts libglvnd-egl libglvnd-glx"]),
        ("pacman", ["pacman -S --needed --noconfirm libglvnd ttf-dejavu"]),
    ],
)
def test_root_installs_only_what_is_missing(start, machine, installer, lines):
    vars(machine).update(programs={installer}, absent={"libEGL.so.1", "libGL.so.1"}, font=False, user=0)
    start.get_system_libraries()
    assert machine.ran == lines


def test_sudo_is_used_where_it_asks_no_password(start, machine):
    vars(machine).update(programs={"dnf", "sudo"}, absent={"libdbus-1.so.3"})
    start.get_system_libraries()
    assert machine.ran[-1] == "sudo -n dnf install -y dbus-libs"


@pytest.mark.parametrize(
    ("keys", "printed"),
    [
        ({}, True),
        ({"programs": {"apt-get", "sudo"}, "failing": ["sudo -n true"]}, True),
        ({"user": 0, "failing": ["install"]}, True),
        ({"user": 0, "failing": ["update"]}, False),
    ],
    ids=["no sudo", "sudo wants a password", "the install fails", "only the update fails"],
)
def test_the_exact_line_is_printed_where_it_cannot_install(start, machine, capsys, keys, printed):
    vars(machine).update(absent={"libEGL.so.1"}, **keys)
    start.get_system_libraries()
    line = "sudo apt-get update && sudo apt-get install -y --no-install-recommends libegl1"
    assert (line in capsys.readouterr().out) == printed


def test_with_an_unknown_installer_the_libraries_are_named(start, machine, capsys):
    vars(machine).update(programs=set(), absent={"libEGL.so.1"}, user=0)
    start.get_system_libraries()
    assert "libEGL.so.1" in capsys.readouterr().out and machine.ran == []


def test_packages_are_installed_once_and_again_when_more_are_needed(start, machine):
    def installed(with_checks):
        machine.ran.clear()
        start.make_environment(with_checks)
        return [shlex.split(line)[-1] for line in machine.ran if "pip install" in line]

    assert [installed(checks) for checks in (False, False, True, True, False)] == [
        ["."],
        [],
        [".[dev]"],
        [],
        [],
    ]
    (start.ROOT / "pyproject.toml").write_text("second")
    assert installed(False) == ["."]


@pytest.mark.parametrize(("failing", "said"), [("-m venv", "python3-venv"), ("pip install", "internet")])
def test_a_failed_set_up_is_explained_and_tried_again(start, machine, failing, said):
    machine.failing = [failing]
    for _ in range(2):
        with pytest.raises(SystemExit, match=said):
            start.main([])


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_arguments_and_the_exit_code_pass_through(start, machine, platform):
    start.sys.platform = platform
    vars(machine).update(absent={"libEGL.so.1"}, user=0, failing=["-m mapapp"])
    assert start.main(["info", "my map.uvtt"]) == 1
    assert machine.ran[-1].endswith("-m mapapp info 'my map.uvtt'")
    assert not any("apt-get" in line for line in machine.ran)


@pytest.mark.parametrize(("failing", "code"), [([], 0), (["ruff check"], 1)])
def test_every_check_runs_whichever_fails(start, machine, failing, code):
    machine.failing = failing
    assert start.main(["--test", "-k", "saves"]) == code
    tools = [Path(shlex.split(line)[0]).name for line in machine.ran[-5:]]
    assert sorted(tools) == ["lint-imports", "mypy", "pytest", "ruff", "ruff"]
    assert any(line.endswith("pytest -k saves") for line in machine.ran)


def test_an_old_python_is_told_so(start, machine):
    vars(start.sys).update(version_info=(3, 10), version="3.10.4 (main)")
    with pytest.raises(SystemExit, match=r"3\.11 or later; this is 3\.10\.4"):
        start.main([])
    assert machine.ran == []


def test_screenshots_runs_their_script_in_the_environment(start, machine, tmp_path):
    assert start.main(["--screenshots"]) == 0
    assert machine.ran[-1] == shlex.join([str(start.PYTHON), str(tmp_path / "docs" / "screenshots.py")])
