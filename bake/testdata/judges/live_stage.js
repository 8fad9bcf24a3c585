// A GLB's live springs, played by @pixiv/three-vrm-springbone at 60 frames a second beside a bake of the same rig.
import { readFile } from "node:fs/promises";
import { VRMSpringBoneLoaderPlugin } from "@pixiv/three-vrm-springbone";
import { Matrix4, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("three").Object3D} Object3D
 * @typedef {{stack: string, length: number, headwind: boolean, joints: {bone: string, tail: number[]}[]}} Chain
 * @typedef {{clips: {loop: string}[], live_springs: {chains: Chain[], paces: number[][]}}} Report
 * @typedef {{stack: string, rms: number, worst: number}} Gap
 */

const RATE = 60;
// A loop is played for this many frames before it is judged, and a one-shot's first pose is held for as many.
const RUN_UP = 3 * RATE;

/**
 * Returns the node with the name that the file gives it, which three.js may have changed.
 * @param {Stage} stage
 * @param {string} name
 * @returns {Promise<Object3D>}
 */
function nodeNamed({ gltf: { parser } }, name) {
  return parser.getDependency("node", parser.json.nodes.findIndex((/** @type {{name?: string}} */ node) => node.name === name));
}

/**
 * Returns a function that gives the tails of a chain's deepest joints, in the world.
 * @param {Stage} stage
 * @param {Chain} chain
 */
async function tipsOf(stage, chain) {
  const joints = await Promise.all(chain.joints.map(async ({ bone, tail }) => ({ node: await nodeNamed(stage, bone), tail })));
  const tips = joints.filter(({ node }) => !joints.some((other) => other.node !== node && node.getObjectById(other.node.id)));
  return () => tips.map(({ node, tail }) => new Vector3(...tail).applyMatrix4(node.matrixWorld));
}

/**
 * Plays a clip with its springs, and calls back at each frame with the time, and how far root motion has carried the scene.
 * @param {Stage} live
 * @param {import("three").AnimationClip} clip
 * @param {{loops: boolean, fresh: boolean, anchor: Object3D, pace: Vector3}} how
 *   the anchor is a node that shows a loop's root motion, and the pace is how fast the whole scene is moved
 * @param {(time: number, carried: import("three").Matrix4) => void} visit
 */
function play(live, clip, { loops, fresh, anchor, pace }, visit) {
  /** @type {import("@pixiv/three-vrm-springbone").VRMSpringBoneManager} */
  const springs = live.gltf.userData.vrmSpringBoneManager;
  const frames = Math.round(clip.duration * RATE);
  const step = frames > 0 ? clip.duration / frames : 1 / RATE;
  const anchorAt = (/** @type {number} */ time) => {
    live.seek(time);
    live.scene.updateMatrixWorld(true);
    return anchor.matrixWorld.clone();
  };
  const onward = new Matrix4().makeTranslation(pace.clone().multiplyScalar(step));
  const advance = (/** @type {number} */ frame) => {
    live.seek(frame * step);
    live.scene.matrix.premultiply(onward);
    if (fresh) {
      live.scene.updateMatrixWorld(true);
    }
    springs.update(step);
    live.scene.updateMatrixWorld(true); // as drawing does
  };
  live.play(clip);
  live.scene.matrixAutoUpdate = false;
  live.scene.matrix.identity();
  const stride = anchorAt(clip.duration).multiply(anchorAt(0).invert());
  springs.reset();
  for (let frame = 0; frame < RUN_UP; frame++) {
    advance(0);
  }
  for (let played = 0; loops && frames > 0 && played < RUN_UP; played += frames) {
    for (let frame = 1; frame <= frames; frame++) {
      advance(frame);
    }
    live.scene.matrix.multiply(stride);
  }
  const carried = live.scene.matrix;
  for (let frame = loops && frames > 0 ? 1 : 0; frame <= frames; frame++) {
    advance(frame);
    visit(frame * step, carried);
  }
}

/**
 * Returns how far each chain's tip is from where it is baked, over all clips, as a share of the chain's length.
 * Unless the world matrices are made fresh before each step, three-vrm measures a bone to where its child was a frame ago.
 * A loop that runs in place is moved at its pace for chains that have a headwind, and for all if they are travelling.
 * @param {{baked: string, live: string, report: string}} paths
 * @param {{fresh?: boolean, travelling?: boolean}} [how]
 * @returns {Promise<Gap[]>}
 */
export async function springGaps(paths, { fresh = true, travelling = false } = {}) {
  /** @type {Report} */
  const report = JSON.parse(await readFile(paths.report, "utf8"));
  const { chains, paces } = report.live_springs;
  const moves = (/** @type {Chain} */ chain) => travelling || chain.headwind;
  const baked = await Stage.load(paths.baked);
  const live = await Stage.load(paths.live, new GLTFLoader().register((parser) => new VRMSpringBoneLoaderPlugin(parser)));
  const [want, got] = await Promise.all([baked, live].map((stage) => Promise.all(chains.map((chain) => tipsOf(stage, chain)))));
  const anchor = (await nodeNamed(live, chains[0].joints[0].bone)).parent ?? live.scene;
  /** @type {number[][]} */
  const shares = chains.map(() => []);
  live.clips.forEach((clip, index) => {
    baked.play(baked.clips[index]);
    const loops = report.clips[index].loop !== "one-shot";
    for (const moving of new Set(chains.map(moves))) {
      const pace = new Vector3(...paces[index]).multiplyScalar(moving ? 1 : 0);
      play(live, clip, { loops, fresh, anchor, pace }, (time, carried) => {
        baked.seek(time);
        baked.scene.updateMatrixWorld(true);
        chains.forEach((chain, i) => {
          if (moves(chain) === moving) {
            const theirs = got[i]();
            shares[i].push(Math.max(...want[i]().map((tip, at) => tip.applyMatrix4(carried).distanceTo(theirs[at]))) / chain.length);
          }
        });
      });
    }
  });
  return shares.map((all, i) => ({
    stack: chains[i].stack,
    rms: Math.sqrt(all.reduce((sum, share) => sum + share * share, 0) / all.length),
    worst: all.reduce((most, share) => Math.max(most, share), 0),
  }));
}
