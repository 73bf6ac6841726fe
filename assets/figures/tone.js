// Plays a figure's curve from left to right. The higher the curve, the higher the pitch.
import { el } from "../player/dom.js";
import { tr } from "../player/language.js";
import { unescaped } from "./preview.js";

/** @import { Figure } from "../player/scene.js" */
/** @import { FigureView } from "./figure.js" */

const [LOWEST_HERTZ, OCTAVES] = [220, 2];
const [SECONDS, FADE_SECONDS, VOLUME] = [3, 0.04, 0.15];

/**
 * Each point's share of the way across and its pitch. The part of the curve that is in the chart
 * spans all the octaves, so that a shallow U can be heard.
 * @param {Figure} card
 */
function notesOf({ traces, layout, tone }) {
  const curve = traces.find(({ mode, name }) => mode === "lines" && unescaped(name) === tone);
  /** @type {(axis: {type: string, range: number[]}, value: number) => number} */
  const share = ({ type, range: [start, end] }, value) =>
    ((type === "log" ? Math.log10(value) : value) - start) / (end - start);
  const places = Array.from(curve?.x ?? [], (x, i) => [
    share(layout.xaxis, Number(x)),
    Math.min(1, Math.max(0, share(layout.yaxis, curve?.y[i]))),
  ]).filter((place) => place.every(Number.isFinite));
  const heights = places.map(([, height]) => height);
  const low = Math.min(...heights);
  const span = Math.max(Math.max(...heights) - low, 0.1);
  return places
    .sort(([a], [b]) => a - b)
    .map(([across, height]) => ({
      across: Math.max(0, across),
      hertz: LOWEST_HERTZ * 2 ** ((OCTAVES * (height - low)) / span),
    }));
}

/**
 * @param {Figure} card
 * @param {() => void} ended
 */
function play(card, ended) {
  const [context, notes] = [new AudioContext(), notesOf(card)];
  const voice = new OscillatorNode(context, { type: "triangle", frequency: notes[0]?.hertz });
  const volume = new GainNode(context, { gain: 0 });
  const start = context.currentTime;
  for (const { across, hertz } of notes) {
    voice.frequency.exponentialRampToValueAtTime(hertz, start + SECONDS * across);
  }
  volume.gain.setTargetAtTime(notes.length ? VOLUME : 0, start, FADE_SECONDS);
  volume.gain.setTargetAtTime(0, start + SECONDS, FADE_SECONDS);
  voice.connect(volume).connect(context.destination);
  voice.addEventListener("ended", ended);
  voice.start();
  voice.stop(start + SECONDS + 5 * FADE_SECONDS);
  return context;
}

/** @param {FigureView} view */
export function toneButton(view) {
  /** @type {AudioContext | null} */
  let playing = null;
  const stop = () => {
    playing?.close();
    playing = null;
    button.ariaPressed = "false";
  };
  const click = () => {
    if (playing) return stop();
    playing = play(view.card, stop);
    button.ariaPressed = "true";
  };
  const title = tr("Play the curve as a tone");
  const labels = { title, "aria-label": title, "aria-pressed": "false" };
  const button = el("button", { class: "tone", hidden: "", ...labels, click }, "♪");
  return button;
}
