"""The numbers of each activity, against the labs, the public API and scikit-learn."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from live import Shown, answered
from scenes import readouts_at
from sklearn.neighbors import KNeighborsClassifier

from components.classroom.live.room import Room, Simulation
from components.framework.lab import Lab
from components.framework.link import Link
from components.labs.catalogue import LABS
from components.lessons.tours import Step, Tour
from components.teaching.families import FAMILIES
from ucurve import KNN, error_curve, named_curve, named_mixture


def test_a_vote_is_costed_against_the_true_curve_and_only_after_reveal(instructor):
    task = instructor.ask("/?hide=test&k=100", "vote", key="k")
    assert readouts_at(task["link"])["test-error"] == "?"
    phones = [instructor.student() for _ in range(3)]
    for phone, k in zip(phones, (1, 21, 40), strict=True):
        phone.send(k=k, Cost=0)
    assert "Test" not in str(instructor.board()["scene"])
    shown, population = instructor.reveal(), named_mixture("mixture")
    train = population.sample(200, 1, balanced=True)
    test = error_curve(KNN([1, 21, 40]), train, population).test
    costs = [f"{error - test[1]:.3f}" for error in test]
    assert [phone.result().readouts["own-cost"] for phone in phones] == costs
    assert shown.readouts["room-best"] == shown.readouts["room-middle"] == "21"
    assert shown.readouts["room-cost"] == f"{test.mean() - test[1]:.3f}"
    assert shown.values("Test").min() == pytest.approx(test[1])


def test_a_vote_on_a_slider_with_no_chart_follows_the_views_number(instructor):
    instructor.ask("/regression?n=30", "vote", key="noise")
    phone = instructor.student()
    phone.send(noise=0.37)
    instructor.reveal()
    assert readouts_at("/regression?n=30&noise=0.37")["test-error"] in phone.result().caption


def test_the_rooms_curves_have_the_bias_and_variance_of_its_own_samples(instructor):
    instructor.ask("/bias-variance?model=polynomial&degree=2&n=30&noise=1.5", "fits")
    phones, population = [instructor.student() for _ in range(4)], named_curve("curved", 1.5)
    for phone in phones:
        assert phone.send(degree=9, seed=1) == "degree = 2"
    x = (np.arange(4000) + 0.5) / 4000
    samples = [population.sample(30, phone.seed) for phone in phones]
    fits = np.array([np.polyval(np.polyfit(it.x[:, 0], it.y, 2), x) for it in samples])
    bias2, variance = (
        ((fits.mean(0) - population.truth(x[:, None])) ** 2).mean(),
        fits.var(0).mean(),
    )
    shown = {id: float(value) for id, value in instructor.reveal().readouts.items()}
    parts = {"room-bias2": bias2, "room-variance": variance, "room-error": bias2 + variance + 2.25}
    assert shown == pytest.approx(parts, abs=6e-4)
    own = phones[2].result()
    assert own.values("Yours") == pytest.approx(
        np.interp(own.values("Yours", "x"), x, fits[2]), abs=0.02
    )

    instructor.ask("/bias-variance?model=polynomial&degree=8&n=30&noise=1.5", "fits")
    assert f"{bias2:.3f}"[:-1] in str(instructor.board()["scene"])


def test_each_fit_is_made_once_and_the_room_is_put_together_once_for_all_phones(
    instructor, monkeypatch
):
    instructor.ask("/", "fits")
    phones, calls = [instructor.student() for _ in range(6)], Counter()
    for kind, name in ((Simulation, "fitted"), (Room, "__init__"), (Lab, "scene")):
        real = getattr(kind, name)

        def counted(*given, real=real, name=name, **named):
            calls[name] += 1
            return real(*given, **named)

        monkeypatch.setattr(kind, name, counted)
    for phone in phones:
        phone.send()
    assert calls == {"fitted": 6}
    instructor.reveal()
    calls.clear()
    assert len({phone.result().readouts["own-error"] for phone in phones}) > 1
    assert calls == {"__init__": 1}


def test_the_rooms_boundaries_have_the_variance_of_their_probabilities(instructor):
    instructor.ask("/?data=three&n=90&hide=bayes", "fits", free="1")
    phones, population, fits = [instructor.student() for _ in range(3)], named_mixture("three"), []
    for phone, k in zip(phones, (1, 7, 25), strict=True):
        phone.send(k=k)
        train = population.sample(90, phone.seed, balanced=True)
        peer = KNeighborsClassifier(k).fit(train.x, train.y)
        fits.append(peer.predict_proba(population.nodes(coarse=True).x))
    assert phones[0].call("answer", values={"k": "91"}).status_code == 422
    assert "Bayes boundary" not in str(instructor.board()["scene"])
    shown = instructor.reveal()
    assert shown.readouts["room-variance"] == f"{np.var(fits, axis=0).sum(1).mean() / 2:.3f}"
    assert {"Bayes boundary", "The room’s average", "One student"} <= set(shown.traces)


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("lab", ["", "regression"])
def test_a_students_fit_is_the_one_that_her_phone_shows(lab, name):
    family = FAMILIES[name]
    if not family.suits(classes=not lab, inputs=1 if lab else 2):
        return
    rigid = "".join(f"&{knob.key}={knob.ladder[1]:.10g}" for knob in family.knobs)
    link = Link.read(f"/{lab}?model={name}&n=200&seed=5{rigid}", LABS)
    scene = link.lab.scene(link.texts, draft=True)
    if scene.ask.text("model") != name:
        return  # this lab does not offer it
    simulation = Simulation(link.changed({"seed": "6"}))
    flexibility = simulation.flexibility(seed=5)
    error, drawing = simulation.fitted(flexibility, flexibility.level)
    assert f"{error:.3f}" == scene.picture.quantities["test-error"].text
    assert len(simulation.unpacked(drawing).on_grid) == len(simulation.grid)


def test_lines_are_ranked_by_a_sum_of_squares_that_the_server_works_out(instructor):
    instructor.ask("/regression?view=beat&seed=4", "lines")
    phones, train = [instructor.student() for _ in range(3)], named_curve("curved").sample(50, 4)
    x, y = train.x[:, 0], train.y
    for phone, (left, right) in zip(phones, [(12, 0), (5, 7), (5, 7)], strict=True):
        phone.send(left=left, right=right, RSS=0)
    assert "east squares" not in str(instructor.board()["scene"])
    shown = instructor.reveal()
    assert shown.readouts == {
        "room-rss": f"{((y - 5 - 2 * x) ** 2).sum():.1f}",
        "room-least": f"{np.polyfit(x, y, 1, full=True)[1][0]:.1f}",
    }
    places = zip((3, 1, 1), phones, strict=True)
    assert all(f"{place}. {phone.nickname}" in shown.panels for place, phone in places)
    assert phones[0].result().caption.startswith("You are number 3 of 3.")


def test_a_tours_question_is_voted_on_and_its_answer_waits(instructor, monkeypatch):
    step = Step("One", "./", "", "Which?", "Because of noise.", ("K = 1", "K = 15"), "K = 15")
    step = replace(step, why=("It *overfits*.", "It averages."))
    own = {"week": Tour("week", "Week", "", (step,))}
    monkeypatch.setattr("components.classroom.live.service.tours", lambda: own)
    link = "/?tour=week&step=1"
    offer = answered(instructor.call("offers", link=link))[0]
    assert (offer["kind"], offer["suggested"]) == ("question", True)
    task, phone = instructor.ask(link, "question"), instructor.student()
    phone.send(choice="K = 1")
    assert phone.call("answer", values={"choice": "K = 2"}).status_code == 422
    assert not re.search("Because|overfits", f"{task} {instructor.board()}")
    assert "Boundary" in Shown(instructor.board()["scene"]).traces
    assert instructor.reveal().caption == "0 of 1 chose the right answer. Because of noise."
    told = "You chose “K = 1”, which is not right. It overfits. Because of noise."
    assert phone.result().caption == told


def test_an_instructors_own_choices_stay_text_in_the_download(instructor):
    instructor.ask("/", "question", question="=1+1", choices="=A1\n\n<b>No</b>\n=A1")
    instructor.student().send(choice="=A1")
    assert ",'=1+1," in instructor.call("download").text
    refusal = instructor.call("ask", round=2, link="/", kind="question", options={"choices": "One"})
    assert "2 to 6 different choices" in refusal.text
