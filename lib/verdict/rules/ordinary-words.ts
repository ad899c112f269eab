/** Words and names that are a brand's name too, look like one, or lie one edit from one. */
export const ORDINARY_WORDS = new Set(
  `amazon amazone amazons amazona apple discard discoed discoid discord dischord factbook goggle
  googly googol openal outcook outlook outlooks outtook palpal papal paypay retransfer robinhood santander sparkasse telegraf telegram telegrams
  telegrama telegramm tremor tresor trevor twinter twister twitted twitten twittery`.split(/\s+/),
);
