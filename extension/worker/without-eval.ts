import * as z from "zod";

// Otherwise the first schema tries `eval`, and the browser logs its refusal at each start.
z.config({ jitless: true });
