import type { Server, ServerResponse } from "node:http";
import { Server as TcpServer, type Socket } from "node:net";

/** Also the time that a request has to arrive, if it was on its way when the port closed. */
const SWEEP_MS = 250;
/** How long, in all, a stop waits for one client to send or to read. Docker kills after ten seconds. */
const PATIENCE_MS = 5000;

interface Connection {
  /** The reply to its latest request. */
  response?: ServerResponse;
  waitedMs: number;
}

/**
 * Gives a function that closes the port, and resolves once every reply has left. Node's own `close` would cut off a
 * reply that has ended but is still being sent, and would wait for a connection that never asked for anything.
 */
export function gracefulStop(server: Server): () => Promise<void> {
  const connections = new Map<Socket, Connection>();
  server.on("connection", (socket) => {
    connections.set(socket, { waitedMs: 0 });
    socket.on("close", () => connections.delete(socket));
  });
  server.on("request", ({ socket }, response) => {
    const connection = connections.get(socket);
    if (connection) connection.response = response;
  });

  function sweep(): void {
    for (const [socket, connection] of connections) {
      const { response } = connection;
      const isBeingAnswered = response?.req.complete && !response.writableEnded && socket.writableLength === 0;
      if (!isBeingAnswered) connection.waitedMs += SWEEP_MS;
      if (socket.bytesRead === 0 || connection.waitedMs > PATIENCE_MS) socket.destroy();
    }
    if ([...connections.keys()].every((socket) => socket.writableLength === 0)) server.closeIdleConnections();
  }

  return async () => {
    const sweeping = setInterval(sweep, SWEEP_MS);
    await new Promise((resolve) => TcpServer.prototype.close.call(server, resolve));
    clearInterval(sweeping);
  };
}
