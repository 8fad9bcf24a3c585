// Writes the .drc files here with Google's encoder, and prints the checksum of the order that Google's decoder gives.
// Run it in this folder, with npm's draco3dgltf installed. draco_test.go has the same surface.
import { writeFileSync } from 'node:fs';
import draco from 'draco3dgltf';

const columns = 30, rows = 20;
const encoding = await draco.createEncoderModule(), decoding = await draco.createDecoderModule();

// A torus, with UV seams where its grid meets itself, and perhaps a hole.
function torus(hole) {
  const t = { positions: [], normals: [], uvs: [], weights: [], joints: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const a = (2 * Math.PI * (column % columns)) / columns, b = (2 * Math.PI * (row % rows)) / rows;
      const normal = [Math.cos(a) * Math.cos(b), Math.sin(b), Math.sin(a) * Math.cos(b)];
      t.positions.push(2 * Math.cos(a) + normal[0], normal[1], 2 * Math.sin(a) + normal[2]);
      t.normals.push(...normal);
      t.uvs.push(column / columns, row / rows);
      t.weights.push(row / rows, 1 - row / rows, 0, 0);
      t.joints.push(column, row, 0, 0);
      const first = row * (columns + 1) + column, above = first + columns + 1;
      if (row < rows && column < columns && !(hole && row === 5 && column === 7)) {
        t.indices.push(first, above, first + 1, first + 1, above, above + 1);
      }
    }
  }
  return t;
}

function encode({ speed, sequential, hole, positionsOnly, exact }) {
  const t = torus(hole), count = t.positions.length / 3;
  const mesh = new encoding.Mesh(), builder = new encoding.MeshBuilder(), encoder = new encoding.Encoder();
  builder.AddFacesToMesh(mesh, t.indices.length / 3, new Uint32Array(t.indices));
  const add = (kind, width, values, bits) => {
    builder.AddFloatAttribute(mesh, kind, count, width, new Float32Array(values));
    if (!exact) encoder.SetAttributeQuantization(kind, bits);
  };
  add(encoding.POSITION, 3, t.positions, 14);
  if (!positionsOnly) {
    add(encoding.NORMAL, 3, t.normals, 10);
    add(encoding.TEX_COORD, 2, t.uvs, 12);
    add(encoding.GENERIC, 4, t.weights, 12);
    builder.AddUInt16Attribute(mesh, encoding.GENERIC, count, 4, new Uint16Array(t.joints));
  }
  encoder.SetSpeedOptions(speed, speed);
  encoder.SetEncodingMethod(sequential ? encoding.MESH_SEQUENTIAL_ENCODING : encoding.MESH_EDGEBREAKER_ENCODING);
  const result = new encoding.DracoInt8Array();
  return Int8Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, result) }, (_, i) => result.GetValue(i));
}

function checksum(bytes) {
  const decoder = new decoding.Decoder(), mesh = new decoding.Mesh(), face = new decoding.DracoInt32Array();
  decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
  let sum = 0;
  for (let i = 0; i < mesh.num_faces(); i++) {
    decoder.GetFaceFromMesh(mesh, i, face);
    for (let corner = 0; corner < 3; corner++) sum = (Math.imul(sum, 31) + face.GetValue(corner)) >>> 0;
  }
  return sum;
}

for (const [name, options] of Object.entries({
  smallest: { speed: 0, hole: true },
  small: { speed: 3 },
  usual: { speed: 5, hole: true },
  fast: { speed: 9 },
  sequential: { speed: 5, sequential: true },
  positions: { speed: 0, positionsOnly: true },
  exact: { speed: 5, positionsOnly: true, exact: true },
})) {
  const bytes = encode(options);
  writeFileSync(`${name}.drc`, bytes);
  console.log(name, checksum(bytes));
}
