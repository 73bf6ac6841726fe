"""What a student who arrives alone reads first, above the opening view."""

STORY = (
    "Think of each dot as a voter, placed by two traits, x₁ and x₂, and coloured by party: "
    "we guess a newcomer’s party from where they land"
)
# The end of that sentence, while the slider is K.
ABOUT_K = (
    ", by a vote of the K nearest dots, so a smaller K, to the right, follows them more closely"
)
TOUR = "start-here"
