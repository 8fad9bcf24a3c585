// Usage: node springs.js SINEW SAMPLES [FILTER]
// Exports sample characters with their springs baked and live, plays the live ones in three-vrm, and prints a Markdown
// table of how far the tips stray. A stack's figure is that of its worst chain. FILTER picks the models whose path has it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { springGaps } from "./live_stage.js";

const [sinew, samples, filter = ""] = process.argv.slice(2);
const captures = ["pymo-walk.bvh", "ozz-run.fbx", "boxing.bvh"].flatMap((clip) => ["--add-clips", join(samples, "clips", clip)]);
const characters = [
  { model: "models/godette.vrm", flags: captures },
  { model: "cases/vrm-plane.glb", flags: [] },
  { model: "cases/vrm-inside.glb", flags: [] },
  { model: "models/wolf.glb", flags: [] },
  { model: "models/horse.glb", flags: [] },
  { model: "characters/kenney-ponytail.glb", flags: [] },
  { model: "cases/dancer.glb", flags: [] },
];

/** @param {import("./live_stage.js").Gap[]} gaps @param {string} stack */
function cell(gaps, stack) {
  const most = (/** @type {"rms" | "worst"} */ key) => Math.max(...gaps.filter((gap) => gap.stack === stack).map((gap) => 100 * gap[key]));
  return `${most("rms").toFixed(1)}, ${most("worst").toFixed(1)}`;
}

const scratch = mkdtempSync(join(tmpdir(), "sinew-springs-"));
try {
  const paths = { baked: join(scratch, "baked.glb"), live: join(scratch, "live.glb"), report: join(scratch, "live.json") };
  console.log("| Model | Stack | Gap | Travelling | Stale matrices |\n" + "| --- ".repeat(5) + "|");
  for (const { model, flags } of characters.filter((character) => character.model.includes(filter))) {
    const bake = ["bake", join(samples, model), "--auto", "--fps", "60", ...flags];
    execFileSync(sinew, [...bake, "-o", paths.baked], { stdio: "pipe" });
    execFileSync(sinew, [...bake, "--live-springs", "--report", paths.report, "-o", paths.live], { stdio: "pipe" });
    const columns = [await springGaps(paths), await springGaps(paths, { travelling: true }), await springGaps(paths, { fresh: false })];
    for (const stack of new Set(columns[0].map((gap) => gap.stack))) {
      console.log(`| ${basename(model)} | ${stack} | ${columns.map((gaps) => cell(gaps, stack)).join(" | ")} |`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
