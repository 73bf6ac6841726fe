"""`make demo`: record the README's moving picture from the product, in Chromium."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from serving import serving
from student import Student

FILM = Path(__file__).with_name("demo.gif")
SIZE = (1024, 576)
STEP_MILLISECONDS, PAUSE_MILLISECONDS = 130, 1300
# A slider, the shares of its track between which the thumb moves, and in how many steps.
DRAGS = (
    ("k", 0.1, 1.0, 24),
    ("k", 1.0, 0.47, 10),
    ("noise", 0.42, 0.1, 8),
    ("noise", 0.1, 0.42, 6),
)
# The page is never at rest while a thumb is held, so this waits for the answer and its glide.
ANSWERED = """
const {state} = useModule("player/player.js");
const check = () => (state.busy ? setTimeout(check, 20) : setTimeout(arguments[0], 300));
check();
"""


def record(student: Student) -> list[tuple[Image.Image, int]]:
    """Each frame, and how long it stays."""
    frames = []

    def shoot(milliseconds: int = STEP_MILLISECONDS) -> None:
        student.driver.execute_async_script(ANSWERED)
        shot = Image.open(io.BytesIO(student.driver.get_screenshot_as_png()))
        frames.append((shot.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS), milliseconds))

    student.open("/?k=100")
    shoot(PAUSE_MILLISECONDS)
    for key, start, end, steps in DRAGS:
        student.drag(key, np.linspace(start, end, steps + 1)[1:].tolist(), shoot)
        shoot(PAUSE_MILLISECONDS)
    return frames


def main() -> None:
    with serving() as address, tempfile.TemporaryDirectory() as downloads:
        student = Student(address.rstrip("/"), downloads)
        try:
            pictures, durations = zip(*record(student), strict=True)
        finally:
            student.driver.quit()
    # With one palette, a frame stores only what has changed.
    palette = pictures[len(pictures) // 2].quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in pictures)
    first.save(FILM, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"{FILM}: {len(pictures)} frames, {FILM.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
