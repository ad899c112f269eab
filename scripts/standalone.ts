import "./build/build";
import { completeStandalone } from "./build/complete-standalone";

console.log(`${completeStandalone()} holds the whole server. Run \`node server.js\` there.`);
