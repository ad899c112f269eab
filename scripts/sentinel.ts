#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { addHeader, checkCommand } from "../lib/cli/check-command";
import { EXIT } from "../lib/cli/exit-status";
import { FORMATS } from "../lib/cli/formats";
import { serveCommand } from "../lib/cli/serve-command";
import { GROUP_BY } from "../lib/scan/groups/groups";
import { printable } from "../lib/scan/inert-text";

const program = new Command("sentinel")
  .description("Tells whether a URL is dangerous from its text alone, offline.")
  .addHelpText("afterAll", "\nExit status: 0 if nothing was flagged, 1 if something was, 2 on an error.")
  .configureOutput({ outputError: (text, write) => write(text.replace(/[^\n]+/g, printable)) })
  .exitOverride();

program
  .command("serve")
  .description("serve the web app and the API")
  .option("--port <number>", "default: $PORT, or 3000")
  .option("--host <address>", "default: $HOST, or 127.0.0.1")
  .action(serveCommand);

program
  .command("check")
  .description("judge one URL or path")
  .argument("<url>")
  .option("--method <method>", "the request's method; with one, //x is a path")
  .option("--body <text>", "the request's body")
  .option("-H, --header <line>", 'a header, as "Name: value"; repeat it for more', addHeader)
  .option("--explain", "also print the words that moved each score, by their log-odds")
  .option("--json", "print the result as the API gives it")
  .action(async (url, options) => void (process.exitCode = await checkCommand(url, options)));

program
  .command("scan")
  .description("judge every URL in text, tables, logs, mail, documents, pictures and archives")
  .argument("[files...]", "files or folders; none, or -, reads standard input")
  .addOption(new Option("--format <format>", "how to print the rows").choices(Object.keys(FORMATS)).default("table"))
  .addOption(new Option("--by <group>", "print one row for each").choices(GROUP_BY))
  .option("--column <name or number>", "read only this column of a table")
  .option("--fields <meaning=field,...>", "what a log's fields mean, by name or number: url=7,client=1")
  .option("--flagged", "print only the suspicious and malicious rows; the summary still counts all")
  .option("--follow", "keep reading a log as it grows, and across its rotation")
  .action(async (paths, options) => {
    // The file readers take longer to load than `check` takes to answer.
    const { scanCommand } = await import("../lib/cli/scan-command");
    process.exitCode = await scanCommand(paths, options);
  });

program
  .command("tune")
  .description("print a policy whose exemptions let a site's own work through its guard")
  .argument("<files...>", "access logs, a guard's log, HAR files or CSVs of requests; - reads standard input")
  .option("--trusted", "the files hold only your own work, and no attack")
  .option("--host <name>", "limit the exemptions to this guarded site")
  .option("--fields <meaning=field,...>", "what a log's fields mean, as for scan")
  .action(async (paths, options) => (await import("../lib/cli/tune-command")).tuneCommand(paths, options));

program
  .command("imap")
  .description("watch a mailbox of reported mail over TLS: judge each message, print a line, and mark it")
  .requiredOption("--host <name>", "the IMAP server")
  .requiredOption("--user <name>", "the mailbox's account")
  .option("--port <number>", "default: 993, or 143 with --starttls")
  .option("--starttls", "begin in plain text, and require STARTTLS before signing in")
  .option("--ca <file>", "trust only this certificate authority, in PEM")
  .option("--folder <name>", "the folder to watch", "INBOX")
  .option("--move-to <folder>", "move each judged message there")
  .option("--move-flagged-to <folder>", "move the suspicious and malicious ones there")
  .option("--once", "judge what is waiting, and end")
  .option("--json", "print each result as the API gives it")
  .addHelpText("after", "\nSet SENTINEL_IMAP_PASSWORD or SENTINEL_IMAP_TOKEN, or either with _FILE for a file's path.")
  // Its reading thread would keep the process alive.
  .action(async (options) => process.exit(await (await import("../lib/connectors/imap/command")).imapCommand(options)));

program
  .command("squid")
  .description("answer Squid as an external ACL helper; OK means that the link is to be blocked")
  .action(async () => (await import("../lib/connectors/squid/command")).squidCommand());

program
  .command("mcp")
  .description("serve an assistant over the Model Context Protocol, on standard input and output")
  .action(async () => process.exit(await (await import("../lib/connectors/mcp/command")).mcpCommand()));

// Node's own status for an uncaught error is 1, which here would read as "flagged".
process.on("uncaughtException", (error) => {
  if (error instanceof CommanderError) process.exit(error.exitCode && EXIT.error);
  process.stderr.write(`sentinel: ${error.message.replace(/[^\n]+/g, printable)}\n`);
  process.exit(EXIT.error);
});

await program.parseAsync();
