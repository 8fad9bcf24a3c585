// Usage: node speed.js SINEW SAMPLES
// Times Sinew beside three.js, three-vrm-springbone and Blender, and prints a Markdown table with
// the ratios. SAMPLES holds models/, rigs/ and tools/; rows that need something missing are left out.
// Each figure is the best of several runs, since noise only ever adds time.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { VRMSpringBoneJoint, VRMSpringBoneManager } from "@pixiv/three-vrm-springbone";
import { Object3D } from "three";
import { Stage } from "./stage.js";

const RUNS = 5;

/** @param {string} program @param {string[]} args */
function run(program, args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) {
    throw new Error(`${program} ${args.join(" ")}: ${error ?? stderr + stdout}`);
  }
  return { stdout, stderr };
}

/**
 * Returns a Go benchmark's time in seconds.
 * @param {string} name
 * @param {string} [unit] the metric to read
 * @param {string} [pkg]
 */
function goBenchmark(name, unit = "ns/op", pkg = "./solver") {
  const { stdout } = run("go", ["test", pkg, "-run", "^$", "-bench", `^Benchmark${name}$`, "-benchtime", "100ms", "-count", `${RUNS}`]);
  return Math.min(...[...stdout.matchAll(new RegExp(`([0-9.]+) ${unit}`, "g"))].map((match) => Number(match[1]))) / 1e9;
}

/**
 * Returns the seconds that a call takes, once the compiler has warmed to it.
 * @param {() => void} call
 */
function time(call) {
  const batch = () => {
    const [start, calls] = [performance.now(), 4000];
    for (let i = 0; i < calls; i++) {
      call();
    }
    return (performance.now() - start) / 1e3 / calls;
  };
  return Math.min(...Array.from({ length: RUNS + 1 }, batch));
}

/**
 * Runs a program, and returns its wall time, peak memory in bytes, and output.
 * @param {string} program
 * @param {string[]} args
 */
function measure(program, args) {
  // What it takes this large process to start any other is not the program's time.
  const idle = [0, 1, 2].map(() => {
    const before = performance.now();
    run("time", ["true"]);
    return performance.now() - before;
  });
  const start = performance.now();
  const { stdout, stderr } = run("time", ["-f", "%M", program, ...args]);
  const seconds = (performance.now() - start - Math.min(...idle)) / 1e3;
  return { seconds, bytes: 1024 * Number(stderr.trim().split("\n").at(-1)), output: stdout };
}

/** The scene of BenchmarkSpringStep: ten chains of ten joints on a swaying base. */
function vrmSpringStep() {
  const [base, manager] = [new Object3D(), new VRMSpringBoneManager()];
  for (let chain = 0; chain < 10; chain++) {
    let bone = new Object3D();
    base.add(bone);
    bone.position.x = chain / 10;
    for (let joint = 0; joint < 10; joint++) {
      const child = new Object3D();
      child.position.z = 0.1;
      bone.add(child);
      manager.addJoint(new VRMSpringBoneJoint(bone, child));
      bone = child;
    }
  }
  base.updateMatrixWorld(true);
  manager.setInitState();
  let now = 0;
  const tick = () => {
    base.rotation.y = 0.35 * Math.sin(2 * Math.PI * (now += 1 / 120));
    manager.update(1 / 120);
  };
  return time(tick) / 100;
}

/** The work of BenchmarkBlendDragon. @param {string} path */
async function threeBlend(path) {
  const { mixer, scene, clips } = await Stage.load(path);
  mixer.clipAction(clips[0]).setEffectiveWeight(0.6).play();
  mixer.clipAction(clips[4]).setEffectiveWeight(0.4).play();
  return time(() => {
    mixer.update(1 / 60);
    scene.updateMatrixWorld();
  });
}

/**
 * Returns the least of each figure over some rounds. Within a round both sides are measured, so that
 * a busy spell on the machine does not fall on one of them alone.
 * @param {() => number[] | Promise<number[]>} round
 */
async function best(round) {
  let least = await round();
  for (let i = 1; i < RUNS; i++) {
    least = (await round()).map((figure, at) => Math.min(figure, least[at]));
  }
  return least;
}

/** @param {number} seconds */
function duration(seconds) {
  const units = ["s", "ms", "µs"];
  const step = Math.min(2, Math.max(0, Math.ceil(-Math.log10(seconds) / 3)));
  return `${Number((seconds * 1000 ** step).toPrecision(3))} ${units[step]}`;
}

/**
 * @param {string} job
 * @param {number} ours
 * @param {string} peer
 * @param {number} theirs
 * @param {(value: number) => string} [format]
 */
function row(job, ours, peer, theirs, format = duration) {
  console.log(`| ${job} | ${format(ours)} | ${peer} | ${format(theirs)} | ${(theirs / ours).toFixed(1)}× |`);
}

const [sinew, samples] = process.argv.slice(2);
const [horse, rig, dragon, script] = ["models/horse.glb", "rigs/horse-tail.rig.json", "models/dragon.glb", "tools/blender_export.py"].map((path) =>
  join(samples, path),
);
console.log("| Job | Sinew | Peer | Its figure | Ratio |\n" + "| --- ".repeat(5) + "|");
const [step, vrmStep] = await best(() => [goBenchmark("SpringStep", "ns/joint"), vrmSpringStep()]);
row("A spring step, for each joint", step, "three-vrm-springbone", vrmStep);
if (existsSync(dragon)) {
  const [blend, threes] = await best(async () => [goBenchmark("BlendDragon"), await threeBlend(dragon)]);
  row("Sample two clips, blend, 100 joints' matrices", blend, "three.js", threes);
}
for (const name of ["quaternius-dress", "makehuman-unreal", "seed-san"]) {
  const character = join(samples, `characters/${name}.fbx`);
  if (existsSync(character) && spawnSync("blender", ["--version"]).status === 0) {
    const importer = fileURLToPath(new URL("blender_fbx.py", import.meta.url));
    const [ours, theirs] = await best(() => {
      const { stdout } = run("blender", ["-b", "--factory-startup", "--python-exit-code", "1", "-P", importer, "--", character]);
      return [goBenchmark(`DecodeCharacter/${name}`, "ns/op", "./assets/fbx/fbximport"), Number(/([0-9.]+) seconds of import/.exec(stdout)?.[1])];
    });
    row(`Load ${name}.fbx`, ours, "Blender's importer", theirs);
  }
}
const dancer = join(samples, "cases/dancer.glb");
if (existsSync(dancer) && spawnSync("blender", ["--version"]).status === 0) {
  const cloth = fileURLToPath(new URL("blender_cloth.py", import.meta.url));
  const [ours, theirs] = await best(() => {
    const { stdout } = run("blender", ["-b", "--factory-startup", "--python-exit-code", "1", "-P", cloth, "--", dancer]);
    return [goBenchmark("DancerKick"), Number(/([0-9.]+) seconds of cloth/.exec(stdout)?.[1])];
  });
  row("A skirt, a cape and a ponytail over a kick of 90 frames", ours, "Blender's cloth, with no ponytail", theirs);
}
if ([horse, rig, script].every(existsSync) && spawnSync("blender", ["--version"]).status === 0) {
  const scratch = mkdtempSync(join(tmpdir(), "sinew-speed-"));
  try {
    const out = join(scratch, "out.glb");
    let [peak, blenderPeak] = [0, 0];
    const [bake, blenderBake, solve, blenderSolve] = await best(() => {
      const ours = [0, 1].map(() => measure(sinew, ["bake", horse, "--rig", rig, "-o", out]));
      const theirs = measure("blender", ["-b", "--factory-startup", "--python-exit-code", "1", "-P", script, "--", horse, rig, out]);
      [peak, blenderPeak] = [Math.max(peak, ...ours.map((one) => one.bytes)), Math.max(blenderPeak, theirs.bytes)];
      const theirSolve = Number(/([0-9.]+) microseconds/.exec(theirs.output)?.[1]) / 1e6;
      return [Math.min(...ours.map((one) => one.seconds)), theirs.seconds, goBenchmark("SolveHorse"), theirSolve];
    });
    row("Bake the horse's tail on 14 clips", bake, "Blender", blenderBake);
    row("Its peak memory", peak, "Blender", blenderPeak, (bytes) => `${Math.round(bytes / 1e6)} MB`);
    row("One solve of that rig", solve, "Blender", blenderSolve);
  } finally {
    rmSync(scratch, { recursive: true });
  }
} else {
  console.error(`The rows against Blender are left out: they need blender, and the horse with its rig and script in ${samples}.`);
}
