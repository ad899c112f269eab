import type { Calibration } from "./card";

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Turns the network's raw output into calibrated log-odds. */
export function calibrate(calibration: Calibration, logit: number, established = false): number {
  return calibration.scale * logit + calibration.bias + (established ? calibration.established : 0);
}
