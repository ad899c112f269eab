import { hashText } from "../hash";
import { inSharedMemory } from "../../host/shared-memory";

/**
 * A set of strings, stored as UTF-8 in one buffer. A `Set` of a million entries would take 300 MB, and threads could
 * not share it.
 */
export class PackedSet {
  size = 0;
  private bytes: Buffer = Buffer.alloc(1024);
  private used = 0;
  /** Open addressing. A slot is three numbers: an entry's hash, its start, and its end, which is 0 in a free slot. */
  private slots: Uint32Array = new Uint32Array(3 * 16);

  /** Restores one that was sent by another thread. */
  static from(sent: PackedSet): PackedSet {
    return Object.assign(new PackedSet(), sent, { bytes: Buffer.from(sent.bytes.buffer) });
  }

  moveToSharedMemory(): void {
    this.bytes = Buffer.from(inSharedMemory(this.bytes.subarray(0, this.used)));
    this.slots = new Uint32Array(inSharedMemory(this.slots));
  }

  has(text: string): boolean {
    return this.slots[this.slotOf(hashText(text), text) + 2] !== 0;
  }

  /** The text may not be empty. */
  add(text: string): void {
    const hash = hashText(text);
    const slot = this.slotOf(hash, text);
    if (this.slots[slot + 2] !== 0) return;
    const needed = this.used + Buffer.byteLength(text);
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], Math.ceil(1.5 * needed));
    this.slots.set([hash, this.used, (this.used += this.bytes.write(text, this.used))], slot);
    if (++this.size > this.slots.length / 4) this.grow();
  }

  /** The slot that holds the text, or else the first free one. */
  private slotOf(hash: number, text?: string): number {
    const { slots, bytes } = this;
    for (let slot = 3 * (hash % (slots.length / 3)); ; slot = (slot + 3) % slots.length) {
      if (slots[slot + 2] === 0) return slot;
      if (slots[slot] === hash && bytes.toString("utf8", slots[slot + 1], slots[slot + 2]) === text) return slot;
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
