"""Answer the question that the practice page shows. The server tells which answer is right."""

import requests

FILL_IN = """
const find = (selector) => document.querySelector(selector), [value] = arguments;
const field = find("#typed-answer") ?? find(`#options [value="${value}"]`) ?? find("#place");
if (field.type === "radio") field.click();
else field.value = field.type === "text" ? value.toFixed(6).replace(".", ",") : value;
field.dispatchEvent(new Event("input"));
"""
# In one command, and with no wait for Plotly, as a week has many questions. It stops when all of
# them are right. Each time runs until the frame that shows the result has been painted.
ANSWER_AND_GO_ON = f"""{FILL_IN}
const painted = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
const shown = new Promise((resume) => document.addEventListener("ucurve:exercise", resume));
const timed = async (button, result) => {{
  const began = performance.now();
  find(button).click();
  await Promise.resolve(result).then(painted);
  return performance.now() - began;
}};
timed("#check").then(async (judged) => {{
  const told = {{judged, feedback: find("#feedback").innerText, next: null}};
  told.solution = find("#solution .prose").innerText;
  if (!find("#standing").innerText.startsWith("All done")) {{
    told.shown = await timed("#next", shown);
    told.next = find("#exercise").dataset.question;
  }}
  arguments[1](told);
}});
"""


def question_of(student):
    return student.find("#exercise").get_attribute("data-question")


def exercise_of(student):
    return question_of(student).rpartition("/")[0]


def key_of(student, question=None):
    address = f"{student.server_url}/r/any/question/{question or question_of(student)}"
    return requests.get(address, timeout=60).json()["key"]


def an_answer(key, right=True):
    outcome = next(it for it in key["outcomes"] if it["right"] == right)
    return (outcome["low"] + outcome["high"]) / 2


def answer(student, right=True):
    """Gives what she is told."""
    student.js(FILL_IN, an_answer(key_of(student), right))
    return student.click("#check").text("#feedback")
