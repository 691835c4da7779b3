import pytest

from tagstudio import cli


@pytest.mark.parametrize(("cause", "status"), [(KeyboardInterrupt(), 130), (SystemExit(143), 143)])
def test_a_signal_during_compiled_code_ends_the_command_quietly(run, monkeypatch, cause, status):
    def interrupted(*_, **__):
        inner = SystemError("_numba_unpickle returned a result with an exception set")
        inner.__cause__ = cause
        raise SystemError("CPUDispatcher returned a result with an exception set") from inner

    monkeypatch.setattr(cli, "_app", lambda _: interrupted)
    outcome = run("parse")
    assert (outcome.status, outcome.err) == (status, "")
