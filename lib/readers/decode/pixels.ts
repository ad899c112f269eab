/** A picture as a library decoded it. Most are never searched whole, so they are not turned grey first. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
  /** Grey or three colours, and then perhaps opacity. */
  channels: number;
  /** The bytes from one row to the next. */
  stride: number;
  /** The light that shows through what is transparent. Without it, opacity is ignored. */
  ground?: number;
}

export function greyPixels(data: Uint8Array, width: number, height: number): Pixels {
  return { data, width, height, channels: 1, stride: width, ground: undefined };
}

export function lightAt({ data, channels, stride, ground }: Pixels, x: number, y: number): number {
  const at = y * stride + x * channels;
  const light = channels < 3 ? data[at] : (data[at] + 2 * data[at + 1] + data[at + 2]) >> 2;
  return ground === undefined ? light : ground + ((((light - ground) * data[at + channels - 1]) / 255) | 0);
}

/** The lights of a row. They are written to `room`, unless the picture holds them as they are. */
export function rowOf(pixels: Pixels, y: number, room: Uint8Array): Uint8Array {
  const { data, width, channels, stride } = pixels;
  if (channels === 1) return data.subarray(y * stride, y * stride + width);
  for (let x = 0; x < width; x++) room[x] = lightAt(pixels, x, y);
  return room;
}

/** A copy with a byte to a pixel. */
export function inGrey(pixels: Pixels): Pixels {
  const { width, height } = pixels;
  const [data, room] = [new Uint8Array(width * height), new Uint8Array(width)];
  for (let y = 0; y < height; y++) data.set(rowOf(pixels, y, room), y * width);
  return greyPixels(data, width, height);
}
