/** A fixed amount of something that requests borrow and give back. */
export class Allowance {
  constructor(private left: number) {}

  tryTake(amount: number): boolean {
    if (amount > this.left) return false;
    this.left -= amount;
    return true;
  }

  giveBack(amount: number): void {
    this.left += amount;
  }
}
