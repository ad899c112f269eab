import { expect, test } from "vitest";
import { isCodeHost } from "./code-hosts";

test.each(["github.com", "raw.githubusercontent.com", "git.sr.ht", "gitlab.gnome.org", "git.kernel.org"])(
  "%s is a code host",
  (host) => expect(isCodeHost(host)).toBe(true),
);

test.each([null, "shop.example", "notgithub.com", "github.com.evil.example", "someone.github.io", "git.io"])(
  "%s is not",
  (host) => expect(isCodeHost(host)).toBe(false),
);
