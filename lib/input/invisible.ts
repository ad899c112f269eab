// Joiners and variation selectors are spelling in Persian, in Indic scripts and in emoji, so there they stay.
const INVISIBLE =
  /(?<![\u0600-\u0dff\p{Extended_Pictographic}]\ufe0f?)\p{Default_Ignorable_Code_Point}|(?![\u200c-\u200d]|\ufe0f)\p{Default_Ignorable_Code_Point}/gu;
const NOT_ASCII = /[\u0080-\uffff]/;

export function invisibleIn(text: string): string[] {
  return NOT_ASCII.test(text) ? [...new Set(text.match(INVISIBLE))] : [];
}

export function withoutInvisible(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(INVISIBLE, "") : text;
}
