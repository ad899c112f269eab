/**
 * Runs one batch over the inputs of all items, and hands each item its own outputs.
 * With the inputs [a, b], [] and [c], `run` gets [a, b, c], and the answer is [[A, B], [], [C]].
 */
export async function alongside<Item, Input, Output>(
  items: Item[],
  inputsOf: (item: Item) => Input[],
  run: (inputs: Input[]) => Promise<Output[]>,
): Promise<Output[][]> {
  const inputs = items.map(inputsOf);
  const all: Input[] = [];
  // Several times as fast as `flat`.
  for (const own of inputs) for (const input of own) all.push(input);
  const outputs = await run(all);
  let end = 0;
  return inputs.map(({ length }) => outputs.slice(end, (end += length)));
}
