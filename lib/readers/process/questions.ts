/** A thread or a process that answers questions. */
export interface Answerer<Question, Answer> {
  /** Rejects if it dies before it answers. */
  ask(question: Question): Promise<Answer>;
  /** Resolves with the cause, however it ends. */
  ended: Promise<Error>;
  stop(): Promise<void>;
}

export interface Asked<Question> {
  id: number;
  question: Question;
}

export interface Answered<Answer> {
  id: number;
  answer: Answer;
}

/** Matches the answers that come back to the questions that were sent. */
export class Questions<Question, Answer> {
  private readonly waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
  private lastId = 0;
  private cause?: Error;

  constructor(private readonly send: (message: Asked<Question>) => void) {}

  ask = (question: Question): Promise<Answer> =>
    new Promise((resolve, reject) => {
      if (this.cause) return reject(this.cause);
      this.waiting.set(++this.lastId, { resolve, reject });
      this.send({ id: this.lastId, question });
    });

  settle({ id, answer }: Answered<Answer>): void {
    this.waiting.get(id)!.resolve(answer);
    this.waiting.delete(id);
  }

  /** Rejects what is unanswered, and all that is asked later. Gives the first cause that it was told. */
  end(cause: Error): Error {
    this.cause ??= cause;
    for (const { reject } of this.waiting.values()) reject(this.cause);
    return this.cause;
  }
}
