// A scene from the server: pictures that refer, by number, to the parts and arrays they share.

function unpack({ bytes, data, columns }) {
  const text = atob(data);
  const raw = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
  const flat = new (bytes === 4 ? Float32Array : Float64Array)(raw.buffer);
  if (!columns.length) return flat;
  const [width] = columns;
  return Array.from({ length: flat.length / width }, (_, row) =>
    flat.subarray(row * width, (row + 1) * width),
  );
}

function remembered(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

/** Adds `picture(frame)`, which unpacks that frame the first time that it is shown. */
export function openScene(json) {
  const array = remembered((number) => unpack(json.arrays[number]));
  const part = remembered((number) => {
    const entries = json.parts[number];
    if (Array.isArray(entries)) return entries;
    const open = (value) => (value?.array === undefined ? value : array(value.array));
    return Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, open(value)]));
  });
  const card = (given) =>
    given.traces
      ? {
          ...given,
          traces: given.traces.map(part),
          layout: part(given.layout),
          withoutWebgl: given.withoutWebgl && card(given.withoutWebgl),
        }
      : { ...given, body: part(given.body) };
  const picture = remembered((frame) => {
    const given = json.frames[frame];
    return { ...given, columns: given.columns.map((column) => column.map(card)) };
  });
  return { ...json, picture };
}
