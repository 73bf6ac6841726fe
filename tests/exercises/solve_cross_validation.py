from exercises import pictures_of, solves


@solves("cross-validation/choose-k")
def _(question):
    """She reads the estimate's readout at each level of the slider."""
    shown = [picture.quantities["estimate"].text for picture in pictures_of(question.picture)]
    return [float(text) for text in shown], 0.015
