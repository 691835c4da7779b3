"""Time each command as a whole process, on a folder that `large_projects.py` has made.

    python benchmarks/commands.py FOLDER/usual [NAME...]

With names, only those rows are timed; `help` is every command's help, and `quick` the rows that
should not slow down with the project's size. The project's sentences do not change. It needs POSIX.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tagstudio.cli import COMMANDS
from tagstudio.plugin.discovery import commands

TAGSTUDIO = [sys.executable, "-c", "from tagstudio.cli import main; main()"]
QUICK = {
    "render": "render {project} --sentence {last} -o last.svg",
    "history": "history {project}",
    "history-one": "history {project} --sentence 70",
    "export-one": "export {project} --sentences 70 --author first -o one.mrg",
    "search-first": "search {project} 'NP < PP' --limit 10",
    "evaluate-graphs": "evaluate {small} {small}",
}
WHOLE = {
    "import": "import new.tagstudio {files}/masc.mrg",
    "export": "export {project} --document masc.mrg --author first -o out.mrg",
    "convert": "convert {files}/ewt.conllu -o out.jsonl",
    "search-words": "search {project} 'in spite of' --in words",
    "search-trees": "search {project} 'VP << (PP < (IN < with))' --count match",
    "check": "check {files}/dev.mrg --skip parser --limit 10",
    "compare": "compare {project}",
    "assign": "assign {project}",
    "errors": "errors {project} --author system",
    "evaluate": "evaluate {files}/dev.mrg {files}/system.mrg",
    "grammar": "grammar extract {files}/dev.mrg -o out.grammar",
    "copy": "copy {project} copy.tagstudio --for third",
    "merge": "merge copy.tagstudio {project}",
    "back-up": "backups copy.tagstudio --make",
}
SLOW = {  # only when named, and the second after copy
    "check-all": "check {project} --skip parser --limit 10",
    "parse": "parse copy.tagstudio --parser dependencies --model fast",
}


def run(arguments: list[str], folder: str) -> tuple[float, float, float]:
    """Return the wall time, the CPU time and the peak memory in MB."""
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        command = [*TAGSTUDIO, *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            print(f"{shlex.join(arguments)} failed: {errors.read()[-300:]}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def show(name: str, wall: float, cpu: float, megabytes: float) -> None:
    print(f"{name:28} {wall:7.2f} s {cpu:7.2f} s CPU {megabytes:6.0f} MB", flush=True)


def time_help(folder: str) -> None:
    """Show the median of three runs, for the list and for the three slowest commands."""

    def median(*arguments: str) -> tuple[float, float, float]:
        return sorted(run([*arguments, "--help"], folder) for _ in range(3))[1]

    show("--help (target 0.2 s)", *median())
    times = {name: median(name) for name in (*COMMANDS, *commands())}
    for name in sorted(times, key=lambda name: times[name][1])[-3:]:
        show(f"{name} --help", *times[name])


def main() -> None:
    files = Path(sys.argv[1]).absolute()
    names = sys.argv[2:] or ["help", "quick", *WHOLE]
    names += QUICK if "quick" in names else ()
    counting = "import sys, tagstudio.store as s; print(s.Project.open(sys.argv[1]).count())"
    project = files / "project.tagstudio"  # counted apart: a child's peak includes its parent's
    last = int(subprocess.check_output([sys.executable, "-c", counting, project]))
    print(f"{last:,} sentences")
    with tempfile.TemporaryDirectory(dir=files) as folder:
        small = shutil.copy(
            Path(os.environ["TAGSTUDIO_DATA"], "amr-little-prince/test.txt"), folder
        )
        places = {"project": project, "files": files, "last": last, "small": small}
        if "help" in names:
            time_help(folder)
        for name, line in (QUICK | WHOLE | SLOW).items():
            if name in names:
                show(name, *run([word.format(**places) for word in shlex.split(line)], folder))


if __name__ == "__main__":
    main()
