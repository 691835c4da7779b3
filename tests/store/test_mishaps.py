"""A full disk, a read-only folder, damage, and going back to a backup."""

import os
import random
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tagstudio.operations.importing import import_files
from tagstudio.store import DamagedProject, Project, StoreError, backups
from tagstudio.store.files import backup_folder, list_backups

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX limits and permissions")


@pytest.fixture
def place(tmp_path):
    return tmp_path / "work.tagstudio"


@contextmanager
def room_for(size):
    import resource

    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


@posix
def test_an_edit_on_a_full_disk_is_refused_and_can_be_made_again(project):
    view, comment = project.view(1), "A long remark. " * 600
    with room_for(2000), pytest.raises(StoreError, match="disk"):
        project.comment(view, None, comment)

    project.verify()
    assert project.comments(view) == []
    project.comment(view, None, comment)
    assert len(project.comments(view)) == 1


@posix
def test_an_export_on_a_full_disk_leaves_the_earlier_one(project, run):
    Path("out.mrg").write_text("Earlier")
    with room_for(50):
        status, _, err = run("export", project.path, "-o", "out.mrg")

    assert (status, err) == (1, "out.mrg: there is no room to write it; nothing was changed.\n")
    assert Path("out.mrg").read_text() == "Earlier"
    assert list(Path().glob(".*")) == []


@posix
def test_a_project_in_a_read_only_folder_can_be_read_but_not_edited(treebank):
    with TemporaryDirectory() as folder:  # one that somebody other than root can reach
        path, user = Path(folder, "work.tagstudio"), os.geteuid()
        import_files(path, [treebank])
        Path(folder).chmod(0o555)
        os.seteuid(user or 65534)
        try:
            with Project.open(path, annotator="ada") as project:
                view = project.view(2)
                with pytest.raises(StoreError, match="read-only"):
                    project.set_status(view, ["syntax"], "accepted")
        finally:
            os.seteuid(user)
            Path(folder).chmod(0o755)
    assert view.bare.words == ("Bells", "ring")


def test_random_damage_gives_only_our_own_errors(project, run):
    project.close()
    sound, chance, statuses = project.path.read_bytes(), random.Random(0), set()
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(40):
        spoilt = bytearray(sound)
        for at in chance.sample(used, 3):
            spoilt[at] = chance.randrange(128, 256)
        project.path.write_bytes(spoilt)
        statuses.add(run("export", project.path, "-o", "out.jsonl").status)
    assert 1 in statuses and statuses <= {0, 1, 3}


def test_damage_within_a_row_is_not_backed_up(project):
    project.close()
    project.path.write_bytes(project.path.read_bytes().replace(b"Gulls", b"G\xfflls"))

    with pytest.raises(DamagedProject):
        backups.back_up(project.path)
    assert list_backups(project.path) == []


@pytest.mark.parametrize("left", [0, 20_000])
def test_a_damaged_project_is_restored_and_kept(project, run, left):
    assert run("backups", project.path, "--make").status == 0
    project.close()
    remains = project.path.read_bytes()[:left]
    project.path.write_bytes(remains)
    assert "--restore 1" in run("export", project.path, "-o", "-").err

    assert run("backups", project.path, "--restore", 1).status == 0

    assert "Gulls" in run("export", project.path, "-o", "-").out
    assert [kept.read_bytes() for kept in backup_folder(project.path).glob("*.damaged")] == [
        remains
    ]


def test_a_restore_can_itself_be_taken_back(project, run):
    backups.back_up(project.path)
    project.set_status(project.view(1), ["syntax"], "accepted")
    project.close()

    def status():
        with Project.open(project.path, annotator="ada") as again:
            return again.view(1).status

    run("backups", project.path, "--restore", 1)
    assert status() == "new"
    assert "before a restore" in run("backups", project.path).out.splitlines()[0]
    run("backups", project.path, "--restore", 1)
    assert status() == "accepted"


def test_the_last_backup_of_each_recent_day_outlasts_today_s(project):
    backup_folder(project.path).mkdir()
    names = [
        f"2020-01-{day:02}-{time}-000000.tagstudio"
        for day in range(1, 6)
        for time in ("115900", "115901")
    ]
    for name in names:
        (backup_folder(project.path) / name).touch()

    made = [backups.back_up(project.path).name for _ in range(4)]

    assert [each.name for each in list_backups(project.path)] == [*names[5::2], *made[1:]]
