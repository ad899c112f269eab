import { expect, test } from "vitest";
import { parseHtml } from "./html";

const seen = (html) => parseHtml(html).text.shown.replace(/\s+/g, " ").trim();

test.each([
  '<span style="display: none">x</span>',
  '<span style="VISIBILITY:hidden !important">x</span>',
  '<span style="font-size:0px">x</span>',
  '<span style="opacity:0">x</span>',
  '<font color="#FFFFFF">x</font>',
  '<div style="max-height:0;overflow:hidden"><b>x</b></div>',
  '<span style="position:absolute;left:-9999px">x</span>',
  "<i hidden>x</i>",
  '<style>.a, span.b { display: none }</style><span class="c b">x</span>',
  "<script>x</script>",
  "<!-- x -->",
  "<madeup></madeup>",
])("%s does not part a word", (hidden) => {
  expect(seen(`<div>pass${hidden}word</div>`)).toBe("password");
});

test.each([
  '<td bgcolor="#003366"><span style="color:#fff">Sign in</span></td>',
  '<div style="font-size:0"><span style="font-size:14px">Sign in</span></div>',
  '<style>@media (max-width: 600px) { .wide { display: none } }</style><p class="wide">Sign in</p>',
  '<p style="opacity:0.9">Sign in</p>',
  '<img alt="Sign in">',
])("a reader sees the words of %s", (html) => {
  expect(seen(html)).toBe("Sign in");
});
