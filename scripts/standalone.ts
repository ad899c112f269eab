import "./build";
import { completeStandalone } from "../lib/build/complete-standalone";

console.log(`${completeStandalone()} holds the whole server. Run \`node server.js\` there.`);
