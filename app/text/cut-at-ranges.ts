export interface Range {
  start: number;
  end: number;
}

export interface Segment<R> {
  text: string;
  /** The first of the ranges that covers this text. */
  range: R | undefined;
}

/** Cuts text at every edge of the ranges, which may overlap, but never inside a surrogate pair. */
export function cutAtRanges<R extends Range>(text: string, ranges: R[]): Segment<R>[] {
  const segments: Segment<R>[] = [];
  let position = 0;
  for (const character of text) {
    const range = ranges.find(({ start, end }) => start <= position && position < end);
    const last = segments.at(-1);
    if (last && last.range === range) last.text += character;
    else segments.push({ text: character, range });
    position += character.length;
  }
  return segments;
}
