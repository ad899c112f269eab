/** A fraction in percent. It takes more digits where rounding would turn a few into none, or nearly all into all. */
export function percentText(fraction: number, digits = 1): string {
  const text = (100 * fraction).toFixed(digits);
  const hidesSome = fraction > 0 && fraction < 1 && Number(text) % 100 === 0;
  return hidesSome && digits < 10 ? percentText(fraction, digits + 1) : text;
}
