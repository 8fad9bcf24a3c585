// Usage: node peers.js SINEW MODEL.glb...
// Reduces each model with Sinew, glTF-Transform and gltfpack, and prints a Markdown table of keys and
// animation bytes. Each peer gets the smallest of its results that three.js finds within tolerance.
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { dedup, resample } from "@gltf-transform/functions";
import { farthest, Stage } from "./stage.js";

/**
 * @typedef {{keys: number, bytes: number}} Weight
 * @typedef {{count: number, componentType: number, type: string, bufferView: number}} Accessor
 * @typedef {{samplers: {input: number, output: number}[]}} Animation
 * @typedef {{accessors: Accessor[], animations: Animation[], bufferViews: object[]}} Gltf
 */

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).setLogger(new Logger(Logger.Verbosity.ERROR));
const gltfpack = fileURLToPath(new URL("node_modules/gltfpack/cli.js", import.meta.url));
/** @type {Record<string, number>} */
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4, 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5126: 4 };

/**
 * Counts a file's keys, and the bytes of its animations: their JSON and that of their accessors
 * and views, and the data.
 * @param {string} path
 * @returns {Promise<Weight>}
 */
async function weigh(path) {
  const file = await readFile(path);
  /** @type {Gltf} */
  const gltf = JSON.parse(file.toString("utf8", 20, 20 + file.readUInt32LE(12)));
  const { json } = await io.binaryToJSON(file);
  const keys = (json.animations ?? []).flatMap((a) => a.channels.map((c) => gltf.accessors[a.samplers[c.sampler].output].count));
  const used = new Set(gltf.animations.flatMap((a) => a.samplers).flatMap((s) => [s.input, s.output]));
  const accessors = [...used].map((i) => gltf.accessors[i]);
  const views = [...new Set(accessors.map((a) => a.bufferView))].map((i) => gltf.bufferViews[i]);
  const data = accessors.map((a) => a.count * SIZES[a.type] * SIZES[a.componentType]);
  return { keys: sum(keys), bytes: JSON.stringify([gltf.animations, accessors, views]).length + sum(data) };
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/**
 * Reports whether a file's clips, played on the source's mesh, stay within the default tolerance.
 * A peer may move a clip to start at 0.
 * @param {string} source
 * @param {string} path
 */
async function holds(source, path) {
  const [want, got, other] = await Promise.all([source, source, path].map((path) => Stage.load(path)));
  const tolerance = want.size() / 2000;
  /** @param {import("three").AnimationClip} clip */
  const start = (clip) => Math.min(...clip.tracks.map((track) => track.times[0]));
  return want.clips.every((clip) => {
    const twin = other.clips.find((c) => c.name === clip.name) ?? clip.clone();
    const shift = start(clip) - start(twin);
    for (const track of twin.tracks) {
      track.times = track.times.map((time) => time + shift);
    }
    want.play(clip);
    got.play(twin.resetDuration());
    return farthest(want, got, clip.duration) <= tolerance;
  });
}

/**
 * Returns the weight of the first setting that holds, from the loosest on, or null.
 * @template T
 * @param {string} source
 * @param {string} out
 * @param {T[]} settings
 * @param {(setting: T) => unknown} run
 */
async function loosest(source, out, settings, run) {
  for (const setting of settings) {
    await run(setting);
    if (await holds(source, out)) {
      return weigh(out);
    }
  }
  return null;
}

/**
 * @param {string} sinew
 * @param {string} source
 * @param {string} out
 * @returns {Promise<(Weight | null)[]>}
 */
async function measure(sinew, source, out) {
  /** @type {(program: string, args: string[]) => unknown} */
  const run = (program, args) => execFileSync(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  const transformed = await loosest(source, out, [1e-3, 5e-4, 3e-4, 2e-4, 1e-4, 5e-5, 3e-5, 1e-5, 1e-6], async (tolerance) => {
    const document = await io.read(source);
    await writeFile(out, await io.writeBinary(await document.transform(resample({ tolerance }), dedup())));
  });
  // Rotations take 16 bits however few are asked for, so only the rate changes the size.
  const packed = await loosest(source, out, ["24", "30", "48", "60", "100"], (rate) =>
    run(process.execPath, [gltfpack, "-i", source, "-o", out, "-kn", "-af", rate, "-ar", "16", "-at", "24", "-as", "24"]),
  );
  const asSource = ["--no-trim", "--no-close-loops"]; // which the result is measured against
  /** @param {string} name */
  const bake = (name) => run(sinew, ["bake", source, "--all-tracks", ...asSource, "--profile", name, "-o", out]);
  const ours = await loosest(source, out, ["gltf"], bake);
  return [await weigh(source), transformed, packed, ours, await loosest(source, out, ["web"], bake)];
}

/** @param {string} name @param {(Weight | null)[]} weights */
function printRow(name, weights) {
  const cells = weights.map((w) => (w ? `${w.keys.toLocaleString("en")} / ${w.bytes.toLocaleString("en")}` : "over tolerance"));
  console.log(`| ${[name, ...cells].join(" | ")} |`);
}

const [sinew, ...models] = process.argv.slice(2);
const scratch = await mkdtemp(join(tmpdir(), "sinew-peers-"));
try {
  console.log("| Keys / bytes | Source | glTF-Transform | gltfpack | Sinew | Sinew `web` |\n" + "| --- ".repeat(6) + "|");
  for (const model of models) {
    printRow(basename(model, ".glb"), await measure(sinew, model, join(scratch, "out.glb")));
  }
} finally {
  await rm(scratch, { recursive: true });
}
