import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** For an nginx of one process that serves a site's file, and writes nothing outside the folder. */
export function nginxArguments(file: string, folder: string): string[] {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
  // As root, conda-forge's build asks for the group "nobody", which Debian lacks.
  const user = process.getuid?.() === 0 ? "user root root;" : "";
  const main = `${user} daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(" ")} include ${file}; }`;
  writeFileSync(join(folder, "main.conf"), main);
  return ["-p", folder, "-c", "main.conf", "-e", "stderr"];
}
