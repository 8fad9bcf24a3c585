// Usage: node compare.js REFERENCE.glb OTHER.glb [BASE.glb]
// Plays each clip of OTHER in three.js beside the clip of REFERENCE with the same number, and prints
// as JSON how far apart their vertices get. With BASE, the clips of OTHER are added to those of
// BASE, and the last of them is the reference pose.
import { farthest, Stage } from "./stage.js";

const [want, other, base] = await Promise.all(process.argv.slice(2).map((path) => Stage.load(path)));
const got = base ?? other;
const results = want.clips.map((clip, i) => {
  want.play(clip);
  got.play(got.clips[i], base && { clip: other.clips[i], reference: other.clips[other.clips.length - 1] });
  return { name: other.clips[i].name, duration: other.clips[i].duration, distance: farthest(want, got, clip.duration) };
});
console.log(JSON.stringify(results));
