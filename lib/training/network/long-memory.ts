import { type Layer, tf } from "./tensorflow";

/**
 * Starts a GRU's update gates so that its units remember for 1 to `steps` steps (after Tallec and Ollivier, 2018).
 * With the usual zero bias a state halves at each step, and a final state is blind to the middle of a long text.
 */
export function startWithLongMemory(gru: Layer, steps: number): void {
  tf.tidy(() => {
    const ramp = (units: number): ReturnType<typeof tf.concat> =>
      tf.concat([tf.linspace(0, Math.log(steps), units), tf.zeros([2 * units])]);
    gru.setWeights(gru.getWeights().map((weight) => (weight.rank === 1 ? ramp(weight.size / 3) : weight)));
  });
}
