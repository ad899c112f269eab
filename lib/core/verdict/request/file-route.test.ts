import { expect, test } from "vitest";
import { isOnlyNames, isRepositoryFile, isStoredFile } from "./file-route";

test.each([
  "/group/sub/app/-/raw/v2/.env?inline=false",
  "/ann/app/src/commit/0a1b2c3d/config/secrets.yml",
  "/ann/app/_edit/main/.npmrc",
  "/ann/app/blob/fix-7/.aws/config",
  "/ann/app/src/master/dump.sql",
  "/projects/OPS/repos/app/browse/.htaccess",
  "/pub/app.git/tree/.env",
  "/app/+/refs/heads/main/.env",
  "/doc/trunk/docker-compose.yml",
  "/projects/ops/repository/app/revisions/main/entry/.env",
  "/source/app/browse/main/.npmrc",
  "/api/v1/repos/ann/app/contents/.env",
  "/api/v4/projects/ann%2Fapp/repository/files/%2Eenv/raw",
])("%s is in a repository", (resource) => expect(isRepositoryFile(resource)).toBe(true));

test.each([
  "/.env",
  "/app/src/.env",
  "/src/main/resources/application.properties",
  "/.env?/a/b/blob/main/x",
  "/.git/config/blob/main/x",
  "/phpinfo.php/b/blob/main/x",
])("%s is not", (resource) => expect(isRepositoryFile(resource)).toBe(false));

test.each([
  ["GET", "/cloud/remote.php/dav/files/ann/code/.env"],
  ["GET", "/sites/it/Shared%20Documents/web.config"],
  ["GET", "/v1.0/me/drive/root:/db/dump.sql:/content"],
  ["PUT", "/user/ann/api/contents/.env"],
  ["PUT", "/bucket/nightly/backup.sql.gz"],
  ["PROPFIND", "/share/notes.txt.bak"],
])("%s %s is a stored file", (method, resource) => expect(isStoredFile(resource, method)).toBe(true));

test.each([
  ["GET", "/bucket/nightly/backup.sql.gz"],
  ["GET", "/webdav/.env"],
  ["PUT", "/uploads/.htaccess"],
  ["PUT", "/vendor/phpunit/eval-stdin.php"],
  ["PUT", "/phpinfo.php/a.bak"],
])("%s %s is not", (method, resource) => expect(isStoredFile(resource, method)).toBe(false));

test.each(["/app/-/raw/v2/.env", "/drive/root:/Ann's plan (copy 2).doc.bak", "/dav/jörg/отчёт, 2026.sql"])(
  "%s is only names",
  (path) => expect(isOnlyNames(path)).toBe(true),
);

test.each([
  "../..",
  "....//",
  "..;",
  "..\\..",
  "．．",
  "/etc",
  "c:",
  "x'or'1",
  "a;id",
  "$(id)",
  "sleep(5)",
  "<b>",
  "{{7*7}}",
  "a\n",
  "\0",
])("a path with %j is not", (piece) => expect(isOnlyNames(`/a/b/blob/main/${piece}/.env`)).toBe(false));
