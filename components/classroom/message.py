"""The small JSON body of a classroom request. Secrets travel here, where no log sees them."""

from pydantic import Field

from components.server.posted import Posted, Text


class Message(Posted):
    id: Text = ""  # of a class, of its lecture or, with an assignment, of a student
    assignment: Text = ""
    code: Text = ""
    key: Text = ""  # that a server may ask for, to start a class
    secret: Text = ""  # the instructor's
    token: Text = ""  # a student's
    round: int = Field(0, ge=0, le=10**9)
    seen: Text = ""  # the stamp of the board that the projector has
    link: Text = ""
    answered: bool = False
    kind: Text = ""
    options: dict[Text, Text] = Field({})
    values: dict[Text, Text] = Field({})


def message() -> Message:
    return Message.read(most_bytes=16 * 2**10)
