from scenes import picture_at


def test_every_method_averages_a_half_and_the_leader_errs_least():
    picture = picture_at("/no-free-lunch?view=theorem&world=11")
    errors = {path.model: path.values for path in picture.paths.values()}
    assert [values.mean() for values in errors.values()] == [0.5] * 4
    least, opening = min(e[10] for e in errors.values()), picture.caption.partition(".")[0]
    assert all((method in opening) == (e[10] == least) for method, e in errors.items())
    assert picture.goal is None


def test_each_least_error_names_the_method_that_the_caption_says_wins():
    picture = picture_at("/no-free-lunch?methods=linear,nearest")
    rings = picture.quantities["least-rings"]
    assert rings.model == "KNN with K = 1"
    assert rings.name in picture.caption.partition(f"{rings.model} wins on")[2].partition(".")[0]
