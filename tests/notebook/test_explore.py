"""`explore`: a user's model and table in the labs, and the process that serves them."""

import copy
import socket
import sys
import threading
from subprocess import PIPE, Popen
from unittest.mock import Mock
from urllib.parse import urljoin, urlsplit

import numpy as np
import pandas as pd
import psutil
import pytest
import requests
from scenes import output_of, readouts, scene_at
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import ucurve as u
from components.framework.files import ROOT
from components.framework.lab import UNFINISHED
from components.framework.wording import number
from components.labs.catalogue import LABS
from components.labs.your_data.shelf import shelf
from components.notebook import own_family
from components.notebook.exhibit import YOURS, exhibit_of
from components.notebook.own_labs import install
from components.page.pages import PAGES
from components.teaching.families import FAMILIES

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
TRAIN, LINE = u.named_mixture().sample(200, 1, balanced=True), u.named_curve().sample(50, 1)
PENGUINS = u.read_table(u.example_file("penguins"), "penguins.csv").dropna()


@pytest.fixture
def labs(monkeypatch):
    """Puts a model and a table in this process's labs, and gives the link that opens them."""
    pages = copy.copy(PAGES)
    monkeypatch.setattr(own_family.Stopwatch, "_timed", lambda *_: own_family.Timing(0.001, 0))
    monkeypatch.setattr("components.labs.bias_variance.many_sets.FEWEST_DRAWS", 4)
    monkeypatch.setattr("components.labs.bias_variance.many_sets.MOST_DRAWS", 4)
    monkeypatch.setattr("components.labs.bias_variance.rates.FEWER_SETS", 3)

    def showing(model=None, data=None, outcome=None):
        install(exhibit := exhibit_of(model, data, outcome))
        return f"/{exhibit.opening}"

    yield showing
    FAMILIES.pop(YOURS, None)
    shelf().pop(YOURS, None)
    PAGES.update(pages)


def scaled_svm(**options):
    return make_pipeline(StandardScaler(), SVC(**options))


def network(layers):
    return MLPRegressor(hidden_layer_sizes=layers, max_iter=3, random_state=0)


TREE = DecisionTreeClassifier(random_state=0)
# The model, the slider's value, what that must fit, and what the fit is called.
MODELS = {
    "a pipeline": (
        u.Estimator(scaled_svm(), "svc__gamma", np.logspace(-2, 1, 3)),
        "0.316227766",
        scaled_svm(gamma=10**-0.5),
        "Your SVC, gamma = 0.316228",
    ),
    "None": (u.Estimator(TREE, "max_depth", [2, None]), "2", TREE, "max_depth = None"),
    "lists": (
        u.Estimator(network([1]), "hidden_layer_sizes", [[2], [3, 3]]),
        "2",
        network([3, 3]),
        "hidden_layer_sizes = [3, 3]",
    ),
    "one level": (u.Estimator(Ridge(), "alpha", [9]), "", Ridge(9), "Your Ridge"),
    "bare": (LogisticRegression(C=0.01), "", LogisticRegression(C=0.01), "Your LogisticRegression"),
}


@pytest.mark.parametrize("case", MODELS)
def test_the_slider_sets_the_users_parameter_in_every_lab_that_opens_on_it(labs, case):
    model, level, theirs, title = MODELS[case]
    picture = scene_at(f"{labs(model)}&level={level}").picture
    train = TRAIN if FAMILIES[YOURS].for_classes else LINE
    guesses = theirs.fit(train.x, train.y).predict(train.x)
    assert readouts(picture)["train-error"] == number(np.mean((guesses - train.y) ** 2))
    assert title in picture.cards[0].title
    opened = [page for page in PAGES.values() if page.opening]
    assert {"bias-variance", "cross-validation"} < {page.name for page in opened}
    for page in opened:
        scene = scene_at(f"/{page.path}{page.opening}&folds=2&sets=2")
        assert (scene.ask.text("model"), scene.ask.notices) == (YOURS, []), page.name
        printed = output_of(scene.picture.code).split()
        assert [r.key for r in scene.picture.readouts if r.text not in [*printed, "–"]] == []


def test_a_users_model_has_learning_curves(labs):
    scene = scene_at(labs(Ridge(9)) + "&view=learning")
    assert (scene.ask.text("model"), scene.ask.notices) == (YOURS, [])
    assert set(readouts(scene.picture).values()) <= set(output_of(scene.picture.code).split())


def test_one_of_our_own_models_opens_the_lab_for_its_task(labs):
    link = labs(u.Polynomial([4, 1]))
    assert link == "/regression?model=yours"
    residuals = np.polyfit(LINE.x[:, 0], LINE.y, 4, full=True)[1][0]
    assert readouts(scene_at(f"{link}&level=4").picture)["train-error"] == number(residuals / 50)


def test_a_pipeline_gets_the_frames_own_columns_and_types(labs):
    frame = PENGUINS[["body_mass_g", "sex"]].assign(
        year=PENGUINS.year.astype(int).astype("category"), dream=PENGUINS.island == "Dream"
    )
    prepare = make_column_transformer(
        (StandardScaler(), ["body_mass_g"]),
        (
            OneHotEncoder(categories=[[2007, 2008, 2009]]),
            make_column_selector(dtype_include="category"),
        ),
        ("passthrough", ["dream"]),
    )
    pipeline = make_pipeline(prepare, LogisticRegression())
    picture = scene_at(labs(pipeline, frame, "sex") + "&folds=5&rows=independent").picture
    folds = u.cross_validate(u.KNN(1), u.Sample.from_frame(frame, "sex"), 5, seed=1, stratify=True)
    scores = cross_val_score(pipeline, frame, frame.sex, cv=PredefinedSplit(folds.fold_ids))
    assert readouts(picture)["estimate"] == number(1 - scores.mean())


def test_a_frame_is_not_read_as_a_file_would_be(labs):
    country = ["NA", "01", "1"] * 8
    frame = pd.DataFrame(
        {"country": country, "gdp": [(1, 5, 9)[i % 3] + i / 99 for i in range(24)]}
    )
    link = labs(data=frame, outcome="gdp")
    assert "24 rows" in scene_at(f"{link}&view=table").picture.cards[0].title
    code = scene_at(f"{link}&model=knn&rows=independent").picture.code
    scope = {"frame": frame}
    exec(code, scope)
    assert scope["sample"].names == ("country = 01", "country = 1", "country = NA")


class Faulty(ClassifierMixin, BaseEstimator):
    def fit(self, x, y):
        raise ZeroDivisionError("no <b>weights</b>")


def test_what_an_estimator_raises_is_the_labs_message(labs):
    message = "Faulty could not be fitted: no <b>weights</b>"
    with pytest.raises(u.InputError, match=message):
        scene_at(labs(Faulty()))
    assert scene_at(labs(Faulty(), PENGUINS, "sex")).ask.notices == [message]


def test_a_slow_estimator_keeps_every_level_and_shows_them_as_they_come(labs, monkeypatch):
    monkeypatch.setattr(own_family.Stopwatch, "_timed", lambda *_: own_family.Timing(20, 0))
    labs(u.Estimator(TREE, "max_depth", range(1, 7)))
    first = LABS["classification"].scene({"model": YOURS})
    assert (list(first.frames.pictures), first.picture.caption) == (["3"], UNFINISHED)
    assert (first.ask.study.progress.total, first.ask.notices) == (6, [])


MISTAKES = {
    "For a table alone": lambda: u.explore(PENGUINS),
    "give data too": lambda: u.explore(SVC(), outcome="sex"),
    "no column .Sex.. It has .species.": lambda: u.explore(data=PENGUINS, outcome="Sex"),
    "must be a DataFrame": lambda: u.explore(data=[1, 2]),
    "has 0 rows": lambda: u.explore(data=PENGUINS[:0]),
    "cannot be opened": lambda: u.explore(data="nowhere.csv"),
    "is a regressor": lambda: u.explore(Ridge(), TRAIN),
    "with brackets": lambda: u.explore(SVC),
    "from 0 to 65535, not 70000": lambda: u.explore(port=70000),
    "needs a copy": lambda: u.explore(data=pd.DataFrame({"a": [threading.Lock()]})),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_in_the_cell(message):
    with pytest.raises(u.InputError, match=message):
        MISTAKES[message]()


def test_a_busy_port_is_named():
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, pytest.raises(u.InputError, match=r"Cannot listen on port .* in use"):
        u.explore(port=taken.getsockname()[1], open_browser=False)


def test_an_edited_class_takes_the_port_of_the_one_before_and_nothing_is_kept():
    def cut_at(height):
        class Cut(ClassifierMixin, BaseEstimator):
            def fit(self, x, y):
                print("chatter" * 20_000)
                return self

            def predict(self, x):
                return (x[:, 1] > height).astype(int)

        return Cut()

    port, before = None, set(psutil.Process().children())
    for height in (0, 1):
        labs = u.explore(cut_at(height), port=port, open_browser=False)
        port = urlsplit(labs.url).port
        scene = requests.get(labs.url.replace("/?", "/r/any/scene/classification?"), timeout=120)
        assert f'"{number(np.mean((TRAIN.x[:, 1] > height) != TRAIN.y))}"' in scene.text
    with labs:
        (server,) = set(psutil.Process().children()) - before
        listening = [c.laddr for c in server.net_connections() if c.status == psutil.CONN_LISTEN]
        assert listening == [("127.0.0.1", port)]
        release = requests.get(labs.url, timeout=60).text.split('data-api="')[1].split('"')[0]
        page = requests.get(urljoin(labs.url, f"{release}/page/classification"), timeout=60)
        assert (page.status_code, page.headers["Cache-Control"]) == (200, "no-store")
        token = urlsplit(labs.url).path.strip("/")
        assert token not in " ".join(server.cmdline())
        for path in ("", "healthz", f"{release}/page/classification", f"{token[:-1]}/", "é"):
            headers = {"Accept": "text/html"}
            refusal = requests.get(f"http://127.0.0.1:{port}/{path}", headers=headers, timeout=60)
            assert (refusal.status_code, token in refusal.text) == (403, False)
    assert not server.is_running()
    labs.close()
    socket.create_server(("127.0.0.1", port)).close()


def test_colab_is_asked_to_forward_the_port_with_the_token(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", Mock())
    monkeypatch.setitem(sys.modules, "google.colab.output", output := Mock())
    with u.explore(Ridge(), open_browser=False) as labs:
        labs._ipython_display_()
    (port,), options = output.serve_kernel_port_as_iframe.call_args
    assert f"http://127.0.0.1:{port}{options['path']}" == labs.url


def test_a_script_opens_the_browser_and_serves_until_it_is_stopped():
    script = """if True:
        import webbrowser, threading, ucurve
        opened = threading.Event()
        webbrowser.open = lambda url: (print(url), opened.set())
        ucurve.explore()
        opened.wait()
    """
    command = [sys.executable, "-c", script]
    with Popen(command, cwd=ROOT, stdout=PIPE, stderr=PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert process.stdout.readline() == f"U-Curve is at {url}  (Ctrl+C stops it)\n"
        finally:
            process.kill()
        # The server shares the script's standard error, which therefore ends only when both have.
        assert process.communicate(timeout=120) == ("", "")
