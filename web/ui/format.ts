/** Numbers as people read them. */

export const percent = (share: number | null | undefined, decimals = 2) =>
  share == null ? "–" : `${(share * 100).toFixed(decimals)}%`;

/** A probability, which is never quite 0 or 1. */
export const chance = (p: number) => (p > 0.999 ? ">99.9%" : p < 0.001 ? "<0.1%" : percent(p, 1));

/** To a few significant figures, with a real minus sign. */
export function figure(value: number, digits = 3) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  const far = size !== 0 && (size < 1e-4 || size >= 1e7);
  const text = far
    ? rounded.toExponential()
    : `${size >= 10 ** digits ? Math.round(value) : rounded}`;
  return text.replace(/^-/, "−");
}

export const count = (value: number) => value.toLocaleString("en");

export const duration = (seconds: number) =>
  seconds < 10 ? `${seconds.toFixed(2)} s` : `${Math.round(seconds)} s`;
