// What every shader knows of a frame. Positions are relative to the camera's target.
layout(std140) uniform Frame {
    mat4 viewProjection;
    mat4 toShadow;    // to the key light's view, from -1 to 1
    vec4 eye;         // w is 0 when orthographic
    vec4 right;       // w: half the picture's width at the target
    vec4 up;          // w: half its height
    vec4 back;        // w: the distance to the target
    vec4 screen;      // width, height, pixel scale
    vec4 key;         // toward each light
    vec4 fill;
    vec4 rim;
    vec4 shadow;      // the map's side in the world; its texel and blur step in UV; 1 if there is one
    vec4 footprint;   // the least and greatest X and Z of the shadow on the floor
    vec4 plane;       // the grid's normal and offset
    vec4 grid;        // 1 / finest cell; how far it has faded; 1 / the floor's reach; 1 if shown
    vec4 gridPhase;   // w: 1 if the floor veils what is below it
    vec4 worldOrigin; // w: the model's size
    vec4 heat[5];     // the ramp; the first w is 1 / the hottest distance
} frame;

// Every pose and overlay shape of the frame, and where this draw's records are:
// the first, their stride, and the size of a pose.
uniform samplerBuffer stream;
uniform ivec3 batch;

vec3 towardEye(vec3 position) {
    return normalize(frame.eye.xyz - position * frame.eye.w);
}

vec3 unitOr(vec3 v, vec3 fallback) {
    float square = dot(v, v);
    return square > 1e-36 ? v * inversesqrt(square) : fallback;
}
