"""Exercises on the judgements that a real table needs: what is asked, what leaks, who wins."""

from components.framework.wording import number, sentences
from components.labs.your_data import LAB
from components.questions.exercise import Draw, exercise
from components.questions.keys import Option, choice, ordered_choice
from components.questions.pictures import Look, markdown_table, paragraphs
from components.questions.question import Question
from core.language import N_, tr

# The table in the lab, what the outcome is, and a study that predicts it or that explains it.
STUDIES = (
    (
        "auto",
        N_("miles per gallon"),
        N_("A dealer wants a good guess of each new car’s miles per gallon, by any means."),
    ),
    (
        "auto",
        N_("miles per gallon"),
        N_("An engineer asks how much a car’s miles per gallon fall with each extra horsepower."),
    ),
    (
        "election",
        N_("the candidate chosen"),
        N_("A campaign wants to guess, as well as it can, which candidate each voter will choose."),
    ),
    (
        "election",
        N_("the candidate chosen"),
        N_(
            "A researcher asks whether income is related to the choice of candidate, at a given "
            "age."
        ),
    ),
    (
        "auto",
        N_("fuel use"),
        N_("A rental firm wants to forecast the fuel use of cars that it has not yet tested."),
    ),
    (
        "auto",
        N_("fuel use"),
        N_("A regulator asks which features of a car go with high fuel use, and how strongly."),
    ),
    (
        "penguins",
        N_("the species"),
        N_("A field team wants an app that names a penguin’s species from its measurements."),
    ),
    (
        "penguins",
        N_("the species"),
        N_(
            "A biologist asks how the odds of each penguin species change with the length of the "
            "bill."
        ),
    ),
)
# A task, the input that leaks its outcome, and three that are known in time.
LEAKS = (
    (
        N_("On the first day of a course, a college predicts who will drop out."),
        N_("Credits earned on the course"),
        (
            N_("Average grade at secondary school"),
            N_("Distance from home to campus"),
            N_("Age at enrolment"),
        ),
    ),
    (
        N_("When a person applies for a loan, a bank predicts whether it will be repaid."),
        N_("Reminders sent about this loan"),
        (
            N_("Payments missed on earlier loans"),
            N_("Income in the past year"),
            N_("Amount asked for"),
        ),
    ),
    (
        N_("As a patient is admitted, a hospital predicts whether the stay will pass a week."),
        N_("Total bill for the stay"),
        (N_("Length of the previous stay"), N_("Blood pressure on arrival"), N_("Age in years")),
    ),
    (
        N_("A month before an election, a party predicts who will turn out."),
        N_("Minutes spent queuing to vote"),
        (
            N_("Turnout at the last election"),
            N_("Distance to the polling station"),
            N_("Years at this address"),
        ),
    ),
    (
        N_("When a person loses a job, an agency predicts who will find work within a year."),
        N_("Months of benefit then drawn"),
        (
            N_("Months spent in the last job"),
            N_("Number of earlier spells out of work"),
            N_("Years of schooling"),
        ),
    ),
    (
        N_("As it posts a survey, a team predicts which households will reply."),
        N_("Number of questions left blank"),
        (
            N_("Reply to last year’s survey"),
            N_("Number of people in the household"),
            N_("Size of the town"),
        ),
    ),
)


@exercise(N_("What kind of problem is it?"), "read", week=1)
def kind_of_problem(draw: Draw) -> Question:
    at = draw.turn(*range(len(STUDIES)))
    (data, outcome, study), classes, inference = STUDIES[at], at % 4 > 1, at % 2
    kind = N_("The outcome, {outcome}, is a number, which makes this regression.")
    if classes:
        kind = N_("The outcome, {outcome}, is a category, which makes this classification.")
    kind, aim = tr(kind, outcome=tr(outcome)), tr("Only the quality of the guesses matters.")
    if inference:
        aim = tr("The question is how inputs are *related* to the outcome, not what it will be.")
    texts = (
        tr("Regression, for prediction"),
        tr("Regression, for inference"),
        tr("Classification, for prediction"),
        tr("Classification, for inference"),
    )
    right = at % 4
    options = [
        Option(text, kind if (place > 1) != classes else aim) for place, text in enumerate(texts)
    ]
    return Question(
        sentences(tr(study), tr("What kind of problem is this?")),
        ordered_choice(options, right),
        [
            tr("Is the outcome a number or a category? The inputs do not decide this."),
            tr("Would an accurate black box do, or does someone want to understand a relation?"),
        ],
        sentences(kind, aim, tr("So the answer is “{answer}”.", answer=texts[right])),
        Look(LAB, data=data, view="coefficients" if inference else "models").link,
    )


@exercise(N_("Find the leak"), "read", week=5)
def find_the_leak(draw: Draw) -> Question:
    task, leak, fair = draw.turn(*LEAKS)
    accuracy = draw.randint(96, 99)
    in_time = tr("That is known in time. A useful input is no leak, however well it predicts.")
    return Question(
        sentences(
            tr(task),
            tr(
                "On past records, cross-validation gives its model an accuracy of {accuracy}%, "
                "but in use it does far worse. Which input is to blame?",
                accuracy=accuracy,
            ),
        ),
        choice(
            draw,
            Option(tr(leak), tr("It is recorded only as the outcome comes about.")),
            *(Option(tr(it), in_time) for it in fair),
        ),
        [
            tr("Picture the moment at which the prediction has to be made."),
            tr("Past records were completed later. Which column would still be empty then?"),
        ],
        tr(
            "“{leak}” is a result of the outcome, and is not known when the prediction is needed. "
            "It is in the held-out rows too, so cross-validation cannot expose it, and the "
            "{accuracy}% means nothing. Drop that input and compare the models again.",
            leak=tr(leak),
            accuracy=accuracy,
        ),
        Look(LAB, view="table").link,
    )


@exercise(N_("Read a comparison of models"), "read", week=5)
def read_a_comparison(draw: Draw) -> Question:
    case, blind = draw.turn(0, 1, 2, 3), draw.randint(30, 45) / 100
    low, near = blind - draw.randint(200, 240) / 1000, draw.choice((-3, -2, 2, 3)) / 1000
    knn, logistic = (
        (low, low + 0.1),
        (low + 0.1, low),
        (low, low + near),
        (blind + near, blind - near),
    )[case]
    spreads = [draw.randint(12, 18) / 1000 for _ in range(3)]
    names = tr("KNN"), tr("Logistic regression"), tr("Always the commonest class")
    estimates, trained = (knn, logistic, blind), (min(knn, logistic) / 2, logistic - 0.01, blind)
    rows = zip(names, *(map(number, it) for it in (trained, estimates, spreads)), strict=True)
    options = [
        Option(
            tr("KNN clearly predicts best."),
            tr(
                "That needs KNN’s estimate to be the lowest by several standard errors. Its "
                "training error counts for nothing."
            ),
        ),
        Option(
            tr("Logistic regression clearly predicts best."),
            tr("That needs its estimate to be the lowest by several standard errors."),
        ),
        Option(
            tr("Both are useful, and neither clearly wins."),
            tr("That needs two estimates that are close together, and far below the last row’s."),
        ),
        Option(
            tr("Neither is clearly of any use."),
            tr("That needs both estimates to be about as high as the last row’s."),
        ),
    ]
    right = options.pop(case)._replace(why=tr("You judged the gaps by their standard errors."))
    header = [tr("Model"), tr("Training error"), tr("Cross-validated"), tr("Standard error")]
    return Question(
        paragraphs(
            tr("These are error rates on one table. Which conclusion do they support?"),
            markdown_table(header, rows),
        ),
        choice(draw, right, *options),
        [
            tr("Only the cross-validated error says how a model will do on new rows."),
            tr("Measure each gap in standard errors. A gap of less than one could well be luck."),
        ],
        sentences(
            tr(
                "By cross-validation, the two models are {gap} apart, and the better is {lead} "
                "below the error of ignoring the inputs. Luck alone moves an estimate by about "
                "{spread}.",
                gap=number(abs(knn - logistic)),
                lead=number(blind - min(knn, logistic)),
                spread=number(max(spreads)),
            ),
            right.text,
        ),
        Look(LAB, data="election").link,
    )
