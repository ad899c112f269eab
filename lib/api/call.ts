import type { IncomingMessage, ServerResponse } from "node:http";
import { ApiError } from "./errors";

/** A client is stalled once it has fallen this far behind a slow line. */
const STALLED_AFTER_MS = 2000;
const SLOW_BYTES_PER_MS = 64;
const LEFT = new ApiError(499, "client-left", "The client has left.");

/** What a `Request` cannot tell an endpoint: who is asking, whether they keep up, and when the reply has left. */
export class Call {
  /** The body, where it can be read without the `Request`, whose stream buffers without limit on Node 20. */
  body?: () => AsyncIterable<Uint8Array>;
  /** The path of the endpoint that answers it, for logs and metrics. */
  route = "";
  hasLeft = false;
  private isAnswered = false;
  private readonly listeners: (() => void)[] = [];
  private behindMs = 0;
  private bytesSeen?: number;

  constructor(
    /** An address, as `clientOf` gives it. */
    readonly client: string,
    private readonly request: IncomingMessage,
    response: ServerResponse,
  ) {
    // A reply that waits behind another on its connection is not told when that closes.
    const { socket } = request;
    const leave = (): void => {
      socket.off("close", leave);
      this.hasLeft = true;
      this.endIfOver();
    };
    response.on("close", leave);
    if (!response.socket) socket.on("close", leave);
  }

  /** These two let a queue take it for an AbortSignal, which costs Node 20 a tenth of a call to make. */
  get aborted(): boolean {
    return this.hasLeft;
  }
  readonly reason = LEFT;

  /** By their names in lower case. Node's own `headers` drops some repeats, where an attack could hide. */
  get headers(): Map<string, string> {
    const [{ rawHeaders }, headers] = [this.request, new Map<string, string>()];
    for (let at = 0; at < rawHeaders.length; at += 2) {
      const name = rawHeaders[at].toLowerCase();
      const earlier = headers.has(name) ? headers.get(name) + (name === "cookie" ? "; " : ", ") : "";
      headers.set(name, earlier + rawHeaders[at + 1]);
    }
    return headers;
  }

  /** A call ends once its endpoint has answered, and its reply has left or its client has gone. */
  onEnd(listener: () => void): void {
    this.listeners.push(listener);
  }

  markAnswered(): void {
    this.isAnswered = true;
    this.endIfOver();
  }

  /** To be asked at intervals of `ms`. Only the time in which the server waits for the client counts. */
  isStalledAfter(ms: number): boolean {
    const { socket, complete, readableLength } = this.request;
    const bytes = socket.bytesRead + socket.bytesWritten;
    const isAwaited = (!complete && readableLength === 0) || socket.writableLength > 0;
    const earnedMs = (bytes - (this.bytesSeen ?? bytes)) / SLOW_BYTES_PER_MS;
    this.bytesSeen = bytes;
    this.behindMs = Math.max(0, this.behindMs + (isAwaited ? ms : 0) - earnedMs);
    return this.behindMs >= STALLED_AFTER_MS && !this.hasLeft;
  }

  cut(): void {
    this.request.socket.destroy();
  }

  private endIfOver(): void {
    if (this.isAnswered && this.hasLeft) for (const listener of this.listeners.splice(0)) listener();
  }
}
