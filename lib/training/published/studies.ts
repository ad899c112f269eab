import type { Settings } from "../settings";

export interface Entry {
  /** Names its bundle and its report. */
  name: string;
  recipe: string;
  settings?: Settings;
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
    extras: [asPublished("best")],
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
