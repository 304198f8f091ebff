import { InputError, quote } from "../../base/errors.js";

const DECIMAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

/** A number with a decimal point, perhaps a sign and perhaps an exponent. */
export function parseDecimal(text: string, what: string): number {
  if (DECIMAL.test(text)) return Number(text);
  throw new InputError(`${what} must be a number such as 12.5, not ${quote(text)}`);
}

/** A sum without the binary noise that makes 0.1 + 0.2 differ from 0.3. Whole numbers keep every digit. */
export function denoised(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(14));
}

/** The least power of ten, up to a million, that makes all of `values` whole, if there is one. */
export function wholeningFactor(values: readonly number[]): number | undefined {
  const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) <= value * 1e-15;
  return [1, 10, 100, 1e3, 1e4, 1e5, 1e6].find((factor) => values.every((value) => isWhole(value * factor)));
}

/** For people: two decimals at most, but never so few digits that something shows as nothing. */
export function shortened(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)));
}
