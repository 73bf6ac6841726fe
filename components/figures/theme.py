"""Colours, as the names that assets/styles/palette.css defines for light and dark."""

INK = "var(--ink)"
MUTED = "var(--muted)"
FAINT = "var(--faint)"
RULE = "var(--rule)"
GRID = "var(--grid)"
CARD = "var(--card)"

TRUTH = "var(--truth)"  # the true f, the Bayes boundary, the error floor: always dashed
TRUTH_TINT = "var(--truth-tint)"  # see-through
TEST = "var(--test)"
TRAIN = "var(--train)"
ESTIMATE = "var(--estimate)"
ESTIMATE_TINT = "var(--estimate-tint)"  # see-through
BIAS = "var(--bias)"
VARIANCE = "var(--variance)"
VARIANCE_TINT = "var(--variance-tint)"  # see-through
FIT = "var(--fit)"
GHOST = "var(--ghost)"  # see-through, for one of many fits
TIE = "var(--tie)"

RAMP = tuple(f"var(--ramp-{index})" for index in range(5))  # from low values to high
CLASS_COLOURS = tuple(f"var(--class-{index})" for index in range(8))
CLASS_TINTS = tuple(f"var(--tint-{index})" for index in range(8))
CLASS_SYMBOLS = ("circle", "triangle-up", "square", "diamond", "triangle-down", "cross", "x")
