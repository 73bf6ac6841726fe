"""Several people in one browser: each has a window, and a host name with storage of its own."""

import uuid
from contextlib import contextmanager

PHONE = 390, 844


class Seat:
    """A `Student` whose every action happens in her own window."""

    def __init__(self, student, size):
        self._student, driver = student, student.driver
        driver.switch_to.new_window("window")
        self.window = driver.current_window_handle
        self.origin = student.server_url.replace("127.0.0.1", f"{uuid.uuid4().hex[:4]}.localhost")
        student.screen(*size, touch=size == PHONE)

    def __getattr__(self, name):
        self._student.driver.switch_to.window(self.window)
        found = getattr(self._student, name)

        def in_seat(*arguments, **named):
            result = found(*arguments, **named)
            return self if result is self._student else result

        return in_seat if callable(found) else found

    def visit(self, path):
        self.open(self.origin + path)
        return self

    def sees(self, selector, text=""):
        """Waits until the element is there with that text, and gives all of its text."""
        script = """const found = document.querySelector(arguments[0]);
            const shows = found?.checkVisibility({visibilityProperty: true});
            return shows ? found.innerText + " " : "" """
        return self.until(lambda: text in (seen := self.js(script, selector)) and seen).strip()

    def tap(self, selector):
        self.sees(selector)
        self.find(selector).click()


@contextmanager
def seats(student, phones):
    """A laptop, and then so many phones."""
    home, taken = student.driver.current_window_handle, []
    try:
        for size in [(1280, 720), *[PHONE] * phones]:
            taken.append(Seat(student, size))
        yield taken
    finally:
        for seat in taken:
            seat.driver.close()
        student.driver.switch_to.window(home)
