// A zip archive of texts and pictures. Browsers can gzip, and that holds all that an entry needs: its
// deflated bytes, and then their checksum and length.

const [GZIP_HEAD, GZIP_FOOT] = [10, 8];
const [VERSION, DEFLATED, EARLIEST_DAY] = [20, 8, 33];

/** @param {number[]} values */
const shorts = (...values) => values.flatMap((value) => [value & 255, (value >> 8) & 255]);
/** @param {number[]} values */
const longs = (...values) => values.flatMap((value) => shorts(value, value >>> 16));

/** @param {Record<string, string | Blob>} files by their paths, which are ASCII */
export async function zipped(files) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const entries = [];
  /** @type {number[]} */
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
    const gzip = new Uint8Array(await new Response(stream).arrayBuffer());
    const [data, foot] = [gzip.subarray(GZIP_HEAD, -GZIP_FOOT), gzip.subarray(-GZIP_FOOT)];
    const name = new TextEncoder().encode(path);
    const sizes = [...foot.subarray(0, 4), ...longs(data.length), ...foot.subarray(4)];
    const about = [...shorts(VERSION, 0, DEFLATED, 0, EARLIEST_DAY), ...sizes];
    about.push(...shorts(name.length, 0));
    const head = new Uint8Array([...longs(0x04034b50), ...about, ...name]);
    directory.push(...longs(0x02014b50), ...shorts(VERSION), ...about);
    directory.push(...shorts(0, 0, 0), ...longs(0, offset), ...name);
    entries.push(head, data);
    offset += head.length + data.length;
  }
  const count = Object.keys(files).length;
  const end = [...longs(0x06054b50), ...shorts(0, 0, count, count)];
  end.push(...longs(directory.length, offset), ...shorts(0));
  return new Blob([...entries, new Uint8Array([...directory, ...end])], {
    type: "application/zip",
  });
}
