// A GLB, loaded and played by three.js without a browser.
import { readFile } from "node:fs/promises";
import { AnimationMixer, AnimationUtils, Box3, LoopOnce, Mesh, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {import("three").AnimationClip} AnimationClip */

export class Stage {
  /**
   * @param {string} path
   * @param {GLTFLoader} [loader] one that has plugins already
   */
  static async load(path, loader = new GLTFLoader()) {
    // Decoding a picture needs a browser, and moves no vertex.
    for (const name of ["EXT_texture_webp", "KHR_texture_basisu", "no_pictures"]) {
      loader.register(() => ({ name, loadTexture: async () => new Texture() }));
    }
    return new Stage(await loader.parseAsync(new Uint8Array(await readFile(path)).buffer, ""));
  }

  /** @param {import("three/addons/loaders/GLTFLoader.js").GLTF} gltf */
  constructor(gltf) {
    this.gltf = gltf;
    this.scene = gltf.scene;
    this.clips = gltf.animations;
    this.mixer = new AnimationMixer(this.scene);
    /** @type {Mesh[]} */
    this.meshes = [];
    this.scene.traverse((object) => object instanceof Mesh && this.meshes.push(object));
    /** @type {import("three").AnimationAction[]} */
    this.actions = [];
  }

  /**
   * Starts a clip, and an additive one on top of it if one is given with its reference pose.
   * @param {AnimationClip} clip
   * @param {{clip: AnimationClip, reference: AnimationClip}} [layer]
   */
  play(clip, layer) {
    this.mixer.stopAllAction();
    const clips = layer ? [clip, AnimationUtils.makeClipAdditive(layer.clip.clone(), 0, layer.reference)] : [clip];
    this.actions = clips.map((c) => this.mixer.clipAction(c));
  }

  /**
   * Poses the nodes at a time in what is playing, and leaves their world matrices as they were.
   * @param {number} time
   */
  seek(time) {
    for (const action of this.actions) {
      action.reset().setLoop(LoopOnce, 1).play().clampWhenFinished = true;
    }
    this.mixer.setTime(time);
  }

  /**
   * Returns every vertex in world space, at a time in what is playing.
   * @param {number} time
   * @returns {Vector3[]}
   */
  vertices(time) {
    this.seek(time);
    this.scene.updateMatrixWorld(true);
    return this.meshes.flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
        mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld),
      ),
    );
  }

  /** Returns the diagonal of the rest pose's bounding box. Call it before playing anything. */
  size() {
    return new Box3().setFromPoints(this.vertices(0)).getSize(new Vector3()).length();
  }
}

/**
 * Returns the farthest apart that any vertex gets in what two stages are playing, 60 times a second.
 * @param {Stage} want
 * @param {Stage} got
 * @param {number} duration
 */
export function farthest(want, got, duration) {
  const steps = Math.max(1, Math.round(60 * duration));
  let worst = 0;
  for (let step = 0; step <= steps; step++) {
    const time = (duration * step) / steps;
    const theirs = got.vertices(time);
    worst = want.vertices(time).reduce((most, vertex, i) => Math.max(most, vertex.distanceTo(theirs[i])), worst);
  }
  return worst;
}
