// `npm start` runs this with `exec`, or npm's signals would stop at the shell. Its `||` is for Windows, which has none.
import "./install.js";

const { register } = await import("tsx/esm/api");
register();
const { serve } = await import("../lib/server/serve.ts");
await serve();
