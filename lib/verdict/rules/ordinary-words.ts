/** Words and names that happen to lie one edit from a brand's name, or to look like it. */
export const ORDINARY_WORDS = new Set(
  `finance goggle googly googol twister titter twitted twitcher twitters tweeter telegraph telegrams telegrama
  telegramm telegramme discard discords amazons amazone`.split(/\s+/),
);
