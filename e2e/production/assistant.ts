import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { SENTINEL } from "./peers";

/** The official client, with `sentinel mcp` started as an assistant starts it. */
export async function startAssistant(env: Record<string, string> = {}): Promise<Client> {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [SENTINEL, "mcp"], env }));
  return client;
}
