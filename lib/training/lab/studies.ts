import type { Settings } from "../run/settings";

export interface Entry {
  /** Names its bundle and its report. */
  name: string;
  recipe: string;
  settings?: Settings;
  /** In place of the study's. */
  data?: string[];
}

export interface Study {
  /** Where its data may be, in order of preference. */
  data: string[];
  entries: Entry[];
  /** Trained only when asked for by name. */
  extras: Entry[];
}

const asPublished = (recipe: string): Entry => ({ name: recipe, recipe });

export const STUDIES: Record<string, Study> = {
  csic2010: {
    data: ["data/processed", "data/csic2010"],
    entries: ["bigru", "lstm", "rnn", "cnn"].map(asPublished),
    // It reads each request's method, which the prepared CSV lacks. The rows and their split are the same.
    extras: [{ name: "best", recipe: "best", data: ["data/csic2010"] }],
  },
  // The article's text starts from CBOW vectors, and its code from random ones.
  article: {
    data: ["data/urls-2017.csv.gz"],
    entries: ["simple-lstm", "conv-lstm", "conv-dense"].flatMap((recipe) => [
      asPublished(recipe),
      { name: `${recipe}-random`, recipe, settings: { cbowEpochs: 0 } },
    ]),
    extras: [],
  },
};
