"""`explore` as JupyterHub and Binder run it: behind a real jupyter-server-proxy."""

import json
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import requests
from sklearn.linear_model import LogisticRegression

import ucurve as u

PREFIX, LOGIN = "/user/jo%20li@school/", "the-students-own"


@pytest.fixture
def jupyter(student, tmp_path, monkeypatch):
    for folder in ("RUNTIME", "CONFIG", "DATA"):
        monkeypatch.setenv(f"JUPYTER_{folder}_DIR", str(tmp_path))
    options = ["--ip=127.0.0.1", "--port=0", "--allow-root", f"--ServerApp.base_url={PREFIX}"]
    command = [sys.executable, "-m", "jupyter_server", f"--IdentityProvider.token={LOGIN}"]
    with subprocess.Popen([*command, *options], cwd=tmp_path) as server:
        try:
            about = tmp_path / f"jpserver-{server.pid}.json"
            port = json.loads(student.until(lambda: about.exists() and about.read_text()))["port"]
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def test_the_labs_work_through_the_proxy_and_only_with_the_token(student, jupyter, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", PREFIX)
    monkeypatch.setattr(student, "server_url", jupyter)
    penguins = u.read_table(u.example_file("penguins"), "penguins.csv").dropna()
    with u.explore(LogisticRegression(), penguins, outcome="sex", open_browser=False) as labs:
        path, port = repr(labs).split()[-1], urlsplit(labs.url).port
        proxy = f"{PREFIX}proxy/absolute/{port}/"
        assert path.startswith(proxy)
        assert requests.get(labs.url, timeout=60).ok

        student.driver.get(f"{jupyter}{PREFIX}?token={LOGIN}")
        student.reset()  # Jupyter's own page is no concern of ours, and its cookie stays
        student.open(f"{path}&view=table")
        assert "333 rows" in student.text("main")
        student.follow("./?model=yours")
        assert "Your LogisticRegression" in student.text("main")

        tokenless = f"{proxy}r/any/scene/your-data?data=yours"
        for host in (jupyter, f"http://127.0.0.1:{port}"):
            login = {"Authorization": f"token {LOGIN}"}
            refusal = requests.get(host + tokenless, headers=login, timeout=60)
            assert (refusal.status_code, "explore gave" in refusal.text) == (403, True)
        assert student.foreign_requests() == []
        student.driver.get("about:blank")
