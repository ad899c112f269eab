import { fromUtf8 } from "../bytes";
import { hashText } from "../hash";

const ENCODER = new TextEncoder();

/** Copies bytes into other memory, such as the kind that threads share. */
export type Memory = (bytes: ArrayBufferView) => ArrayBufferLike;

/**
 * A set of strings, stored as UTF-8 in one buffer. A `Set` of a million entries would take 300 MB, and threads could
 * not share it.
 */
export class PackedSet {
  size = 0;
  private bytes: Uint8Array = new Uint8Array(1024);
  private used = 0;
  /** Open addressing. A slot is three numbers: an entry's hash, its start, and its end, which is 0 in a free slot. */
  private slots: Uint32Array = new Uint32Array(3 * 16);

  /** Restores one that was sent by another thread. */
  static from(sent: PackedSet): PackedSet {
    return Object.assign(new PackedSet(), sent);
  }

  moveTo(memory: Memory): void {
    this.bytes = new Uint8Array(memory(this.bytes.subarray(0, this.used)));
    this.slots = new Uint32Array(memory(this.slots));
  }

  has(text: string): boolean {
    return this.slots[this.slotOf(hashText(text), text) + 2] !== 0;
  }

  /** The text may not be empty. */
  add(text: string): void {
    const hash = hashText(text);
    const slot = this.slotOf(hash, text);
    if (this.slots[slot + 2] !== 0) return;
    const needed = this.used + 3 * text.length;
    if (needed > this.bytes.length) {
      const old = this.bytes;
      (this.bytes = new Uint8Array(Math.ceil(1.5 * needed))).set(old);
    }
    const { written } = ENCODER.encodeInto(text, this.bytes.subarray(this.used));
    this.slots.set([hash, this.used, (this.used += written)], slot);
    if (++this.size > this.slots.length / 4) this.grow();
  }

  /** The slot that holds the text, or else the first free one. */
  private slotOf(hash: number, text?: string): number {
    const { slots, bytes } = this;
    for (let slot = 3 * (hash % (slots.length / 3)); ; slot = (slot + 3) % slots.length) {
      if (slots[slot + 2] === 0) return slot;
      if (slots[slot] === hash && fromUtf8(bytes.subarray(slots[slot + 1], slots[slot + 2])) === text) return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += 3) {
      if (old[slot + 2] !== 0) this.slots.set(old.subarray(slot, slot + 3), this.slotOf(old[slot]));
    }
  }
}
