const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];

export interface Pace {
  rate: number;
  decay: number;
}

export interface ParameterState {
  values: Float32Array;
  mean: Float32Array;
  variance: Float32Array;
}

/**
 * A weight under Adam, seen as rows of `width` values. A step updates only the rows that got a gradient:
 * updating a whole embedding table would take most of the training time.
 */
export class Parameter {
  state: ParameterState;
  private readonly gradient: Float32Array;
  private readonly isTouched: Uint8Array;
  private touched: number[] = [];

  constructor(
    values: Float32Array,
    readonly width: number,
  ) {
    const zeros = (): Float32Array => new Float32Array(values.length);
    this.state = { values, mean: zeros(), variance: zeros() };
    this.gradient = zeros();
    this.isTouched = new Uint8Array(values.length / width);
  }

  gather(rows: Int32Array): Float32Array {
    const { width } = this;
    const { values } = this.state;
    const found = new Float32Array(rows.length * width);
    for (let index = 0; index < rows.length; index++) {
      const start = rows[index] * width;
      for (let column = 0; column < width; column++) found[index * width + column] = values[start + column];
    }
    return found;
  }

  addGradient(rows: Int32Array, gradients: Float32Array): void {
    const { width, gradient, isTouched } = this;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (!isTouched[row]) this.touched.push(row);
      isTouched[row] = 1;
      for (let column = 0; column < width; column++)
        gradient[row * width + column] += gradients[index * width + column];
    }
  }

  /** Takes step number `step`, counted from 1, with the gradient multiplied by `clip`. */
  update({ rate, decay }: Pace, step: number, clip: number): void {
    const { width, gradient } = this;
    const { values, mean, variance } = this.state;
    const size = (rate * Math.sqrt(1 - BETA2 ** step)) / (1 - BETA1 ** step);
    for (const row of this.touched) {
      for (let at = row * width, end = at + width; at < end; at++) {
        const slope = gradient[at] * clip + decay * values[at];
        gradient[at] = 0;
        mean[at] = BETA1 * mean[at] + (1 - BETA1) * slope;
        variance[at] = BETA2 * variance[at] + (1 - BETA2) * slope * slope;
        values[at] -= (size * mean[at]) / (Math.sqrt(variance[at]) + EPSILON);
      }
      this.isTouched[row] = 0;
    }
    this.touched = [];
  }
}
