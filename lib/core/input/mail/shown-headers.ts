import type { Header } from "../../document";

/** How mail programs label a header where they show or forward a message, in their commonest languages. */
const LABELS: Record<string, string> = {
  from: "from|von|de|da|van|från|fra|od|lähettäjä|feladó|de la|kimden|от|від|από|מאת|من|dari|từ|จาก|发件人|寄件者|差出人|보낸 ?사람",
  date: `sent|date|gesendet|datum|envoyé|enviado(?: el)?|enviada em|fecha|data|inviato|verzonden|skickat|sendt|dato|wysłano|odesláno|lähetetty|elküldve|trimis|gönderildi|tarih|отправлено|дата|надіслано|发送时间|日期|送信日時|日付|보낸 ?날짜|날짜`,
  to: "to|an|à|para|a|aan|till|til|do|komu|vastaanottaja|címzett|către|kime|кому|προς|אל|إلى|kepada|đến|ถึง|收件人|收件者|宛先|받는 ?사람",
  subject: `subject|betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat|předmět|aihe|tárgy|subiect|konu|тема|θέμα|נושא|الموضوع|subjek|chủ đề|เรื่อง|主题|主旨|件名|제목`,
  "reply-to": "reply[- ]to|antwort an|répondre à|responder a|rispondi a|antwoord aan",
  cc: "cc|bcc|kopie|копия|抄送",
  other: "importance|priority|attachments?|mailed-by|signed-by|security",
};
const NAME_OF = new Map(
  Object.entries(LABELS).map(([name, labels]) => [new RegExp(`^(?:${labels})$`, "iu"), name] as const),
);
/** Quoted, or in Markdown's bold, as a chat leaves it. */
const LABELLED = new RegExp(
  String.raw`^[>\s*]{0,12}(${Object.values(LABELS).join("|")})[*\s]{0,3}[:：][*\s]{0,9}(.*)$`,
  "iu",
);
const MAX_BLOCKS = 20;

/** Each run of `From:`, `Sent:` and `Subject:` lines in a text. A sender and one more line make one. */
export function shownHeadersIn(text: string): Header[][] {
  const blocks: Header[][] = [];
  let block: Header[] = [];
  let mayContinue = false;
  function endBlock(): void {
    if (block.length > 1 && block.some(([name]) => name === "from")) blocks.push(block);
    block = [];
  }
  for (const line of text.split("\n")) {
    const [, label, value] = LABELLED.exec(line.trimEnd()) ?? [];
    const last = block.at(-1);
    if (label) {
      const name = [...NAME_OF].find(([pattern]) => pattern.test(label))![1];
      if (name === "from" && block.some(([other]) => other === name)) endBlock();
      block.push([name, value.replace(/\[mailto:([^\]]{1,320})\]/g, "<$1>")]);
      mayContinue = true;
    } else if (/^[>\s]*$/.test(line)) mayContinue &&= !last?.[1];
    // A value may stand under its label, and a long list of addresses is folded.
    else if (last && mayContinue && (!last[1] || (last[0] !== "subject" && /@/.test(line)))) {
      last[1] = `${last[1]} ${line.replace(/^[>\s]+/, "").trimEnd()}`.trim();
    } else if (last) endBlock();
    if (blocks.length === MAX_BLOCKS) return blocks;
  }
  endBlock();
  return blocks;
}
