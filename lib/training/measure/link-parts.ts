import { loadModel } from "../../host/load-model";
import type { TestSet } from "../../measured";
import type { Row } from "../tasks/task";
import { type ScoredRow, scoreRows } from "./evaluate";
import { figuresOf, shareOf } from "./figures";

/** What the network adds to a link bundle's regression, and how often it is asked. */
export async function measureLinkParts(
  folder: string,
  rows: Row[],
): Promise<Pick<TestSet, "parts" | "answeredByRegression">> {
  const model = await loadModel(folder);
  try {
    const { regression, card } = model;
    if (!regression) return {};
    const scoreWith = (logitOf: (text: string) => number): Promise<ScoredRow[]> =>
      scoreRows({ ...model, score: async (texts) => texts.map((text) => Float32Array.of(logitOf(text))) }, rows);

    const [low, high] = card.doubt ?? [-Infinity, Infinity];
    // A link takes the score of its highest text, so this gives it 1 if any of them would go to the network, else 0.
    const doubted = await scoreWith((text) => {
      const logit = regression.score(text);
      return logit > low && logit < high ? Infinity : -Infinity;
    });
    const answered = (label: 0 | 1): number => {
      const own = doubted.filter((row) => row.label === label);
      return shareOf(own.filter((row) => !row.refused && row.probability === 0).length, own.length).percent;
    };

    return {
      parts: [
        { name: "Our link detector alone", percent: atFixedFalseAlarms(await scoreRows(model, rows)) },
        {
          name: "Our regression alone",
          percent: atFixedFalseAlarms(await scoreWith((text) => regression.score(text))),
        },
      ],
      answeredByRegression: { honest: answered(0), malicious: answered(1) },
    };
  } finally {
    await model.close();
  }
}

/** The threshold of 0.5 is calibrated for the whole, and would not compare its parts fairly. */
function atFixedFalseAlarms(rows: ScoredRow[]): TestSet["percent"] {
  const { caughtAt1Percent, caughtAt01Percent } = figuresOf(rows);
  return { caughtAt1Percent, caughtAt01Percent };
}
