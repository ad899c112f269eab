import type { Recipe } from "../recipe";

export type Settings = Record<string, number>;

const TUNABLE = [
  "epochs",
  "batchSize",
  "learningRate",
  "embeddingRate",
  "weightDecay",
  "cbowEpochs",
  "laterMonths",
] as const;
/** A setting that counts something must be whole. These are the others. */
const FRACTIONAL = /rate$|decay$|dropout$/i;
const MAY_BE_ZERO = /decay$|dropout$|^cbowEpochs$|^laterMonths$/i;

/** The numbers of a recipe that `--set` can change. */
export function settingsOf(recipe: Recipe): Settings {
  const own = TUNABLE.flatMap((name) => (recipe[name] === undefined ? [] : [[name, recipe[name]]]));
  return { ...Object.fromEntries(own), maxLength: recipe.text.maxLength, ...recipe.sizes };
}

function check(name: string, value: number): void {
  const [lowest, isLowEnough] = MAY_BE_ZERO.test(name) ? ["from 0", value >= 0] : ["above 0", value > 0];
  const [kind, fits] = FRACTIONAL.test(name)
    ? [`a number ${lowest} and below 1`, value < 1]
    : [`a whole number ${lowest}`, Number.isInteger(value)];
  if (!isLowEnough || !fits) throw new Error(`The setting ${name} must be ${kind}.`);
}

export function withSettings(recipe: Recipe, settings: Settings): Recipe {
  const known = settingsOf(recipe);
  return Object.entries(settings).reduce((changed: Recipe, [name, value]) => {
    if (!Object.hasOwn(known, name)) {
      throw new Error(`This recipe has no setting "${name}". It has: ${Object.keys(known).join(", ")}.`);
    }
    check(name, value);
    if (name === "maxLength") return { ...changed, text: { ...changed.text, maxLength: value } };
    if (recipe.sizes?.[name] !== undefined) return { ...changed, sizes: { ...changed.sizes, [name]: value } };
    return { ...changed, [name]: value };
  }, recipe);
}
