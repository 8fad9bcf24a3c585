// Usage: node spring_gaps.js BAKED.glb LIVE.glb REPORT.json
// Prints, as JSON, how far three-vrm puts each live chain's tip from where it is baked. The report is the live file's.
import { springGaps } from "./live_stage.js";

const [baked, live, report] = process.argv.slice(2);
console.log(JSON.stringify(await springGaps({ baked, live, report })));
