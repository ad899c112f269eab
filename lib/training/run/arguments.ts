import { InvalidArgumentError } from "commander";
import type { Grid } from "../lab/sweep";
import type { Settings } from "./settings";

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

/** Adds `name=1,2,3` to a grid. */
export function addAxis(text: string, grid: Grid = {}): Grid {
  const [, name, list] = /^(\w+)=(.+)$/.exec(text) ?? [];
  const values = list?.split(",").map((value) => (value.trim() ? Number(value) : NaN));
  if (!values?.every(Number.isFinite)) throw new InvalidArgumentError("Write a name, then = and numbers.");
  return { ...grid, [name]: [...(grid[name] ?? []), ...values] };
}

/** Adds `name=1` to the settings. */
export function addSetting(text: string, settings: Settings = {}): Settings {
  const [[name, values]] = Object.entries(addAxis(text));
  if (values.length > 1) throw new InvalidArgumentError("Give one number. To try several, use npm run sweep.");
  return { ...settings, [name]: values[0] };
}
