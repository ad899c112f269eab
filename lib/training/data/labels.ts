const BENIGN = ["benign", "good", "legitimate", "legit", "normal", "norm", "safe", "clean", "harmless", "valid"];
const MALICIOUS = [
  ...["malicious", "bad", "phishing", "phish", "malware", "anomalous", "anom", "anomaly", "attack"],
  ...["defacement", "spam", "scam", "unsafe"],
];

export const LABEL_HELP = "Write 0, benign, good, legitimate or normal; or 1, malicious, bad, phishing or anomalous.";

/** Undefined for a label that does not say which class it means, such as `yes` or `-1`. */
export function readLabel(written: string): 0 | 1 | undefined {
  // A spreadsheet may have turned 1 into 1.0 or 1,00.
  const word = written
    .trim()
    .toLowerCase()
    .replace(/[.,]0+$/, "");
  if (word === "0" || BENIGN.includes(word)) return 0;
  return word === "1" || MALICIOUS.includes(word) ? 1 : undefined;
}
