import type { Correction } from "./correction";

export const KIND_NAMES: Record<Correction["kind"], string> = {
  benign: "harmless",
  phishing: "phishing or malware",
  attack: "an attack on the site",
};
