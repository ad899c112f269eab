import { hashText } from "./hash";

/** 52 bits: with 32, a stranger could try names until one collides with an established domain. */
function fingerprint(name: string): number {
  return (hashText(name, 1) >>> 12) * 2 ** 32 + hashText(name, 2);
}

/** A learned set of names, stored as sorted fingerprints. */
export class EstablishedTable {
  private constructor(private readonly fingerprints: Float64Array) {}

  static from(names: string[]): EstablishedTable {
    return new EstablishedTable(Float64Array.from(names, fingerprint).sort());
  }

  static fromBytes(bytes: Uint8Array): EstablishedTable {
    return new EstablishedTable(new Float64Array(new Uint8Array(bytes).buffer));
  }

  changed({ add, remove }: { add: string[]; remove: string[] }): EstablishedTable {
    const removed = new Set(remove.map(fingerprint));
    const kept = this.fingerprints.filter((each) => !removed.has(each));
    return new EstablishedTable(new Float64Array([...kept, ...add.map(fingerprint)]).sort());
  }

  toBytes(): Uint8Array {
    return new Uint8Array(this.fingerprints.buffer);
  }

  has(name: string): boolean {
    const wanted = fingerprint(name);
    let [low, high] = [0, this.fingerprints.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.fingerprints[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    return this.fingerprints[low] === wanted;
  }
}
