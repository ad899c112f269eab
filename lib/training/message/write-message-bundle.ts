import type { MessageCard } from "../../core/engine/message-bundle";
import { sha256 } from "../../host/bundle-files";
import { swapIn } from "../bundle/write-bundle";
import type { Trained } from "./train-message";

const json = (value: unknown): string =>
  `${JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toFixed(3)) : each), 2)}\n`;

export function writeMessageBundle(
  directory: string,
  { signs, words, folds }: Trained,
  about: Pick<MessageCard, "seed" | "data" | "linkModel" | "taughtFrom">,
): MessageCard {
  const files = { "signs.json": json(signs), "words.bin": new Uint8Array(words.buffer) };
  const hashes = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));
  const card: MessageCard = {
    formatVersion: 1,
    reads: "message",
    name: "Message model",
    version: `message-${sha256(json(hashes)).slice(0, 10)}`,
    trainedAt: new Date().toISOString(),
    ...about,
    folds,
    files: hashes,
  };
  swapIn(directory, { ...files, "card.json": json(card) });
  return card;
}
