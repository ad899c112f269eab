import type { Server } from "node:http";
import { Server as TcpServer, type Socket } from "node:net";

/** Also the time that a request has to arrive, if it was on its way when the port closed. */
const SWEEP_MS = 250;

/**
 * Gives a function that closes the port, and resolves once every reply has left. Node's own `close` would cut off a
 * reply that has ended but is still being sent, and would wait for a connection that never asked for anything.
 */
export function gracefulStop(server: Server): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));

  function sweep(): void {
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    if ([...sockets].every((socket) => socket.writableLength === 0)) server.closeIdleConnections();
  }

  return async () => {
    const sweeping = setInterval(sweep, SWEEP_MS);
    await new Promise((resolve) => TcpServer.prototype.close.call(server, resolve));
    clearInterval(sweeping);
  };
}
