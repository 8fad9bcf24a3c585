#include "frame.glsl"
#include "part.glsl"
#include "ground.glsl"
#include "light.glsl"

uniform sampler2D baseColorMap;
uniform sampler2D metalRoughMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;

in vec3 position;
in vec3 normal;
in vec4 uvs;
in vec4 color;
in float heat;
flat in vec4 tint;
flat in float handedness;

out vec4 pixel;

vec2 uvOf(int map) {
    vec4 u = part.uvRows[2 * map], v = part.uvRows[2 * map + 1];
    vec3 uv = vec3(u.w == 0.0 ? uvs.xy : uvs.zw, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

vec4 baseColor() {
    vec4 base = part.baseColor;
#ifdef BASE_COLOR_MAP
    base *= texture(baseColorMap, uvOf(0));
#endif
#ifdef COLORS
    base *= color;
#endif
#ifndef BLEND
#ifdef MASK
    base.a = step(part.emissive.w, base.a);
#else
    base.a = 1.0;
#endif
#endif
    return base;
}

// -1 on the back of a surface.
float side() {
    return gl_FrontFacing ? handedness : -handedness;
}

// The normal on the side that is seen.
vec3 surfaceNormal(vec3 view) {
#if defined(NO_SURFACE)
    return unitOr(normal, view);
#elif defined(NORMALS)
    return unitOr(normal * side(), view);
#else
    vec3 face = unitOr(cross(dFdx(position) / frame.back.w, dFdy(position) / frame.back.w), view);
    return dot(face, view) < 0.0 ? -face : face;
#endif
}

// Tangents come from how the UVs change across the pixel. A map's green points toward less V.
vec3 bumped(vec3 n) {
#if defined(NORMAL_MAP) && !defined(NO_SURFACE)
    vec2 uv = uvOf(2), uvX = dFdx(uv), uvY = dFdy(uv);
    vec3 x = dFdx(position) / frame.back.w, y = dFdy(position) / frame.back.w;
    float turn = sign(uvX.x * uvY.y - uvY.x * uvX.y) * side();
    vec3 tangent = (x * uvY.y - y * uvX.y) * turn, bitangent = (x * uvY.x - y * uvX.x) * turn;
    tangent = unitOr(tangent - n * dot(n, tangent), vec3(0.0));
    bitangent = unitOr(bitangent - n * dot(n, bitangent), vec3(0.0));
    vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
    return unitOr((tangent * bump.x + bitangent * bump.y) * part.factors.z + n * bump.z, n);
#else
    return n;
#endif
}

vec3 material(vec3 base, vec3 view) {
#if defined(UNLIT)
    return base;
#elif defined(NO_SURFACE) && !defined(NORMALS)
    return base + part.emissive.rgb;
#else
    vec2 metalRough = part.factors.xy;
    float occlusion = 1.0;
    vec3 emissive = part.emissive.rgb;
#ifdef METAL_ROUGH_MAP
    metalRough *= texture(metalRoughMap, uvOf(1)).bg;
#endif
#ifdef OCCLUSION_MAP
    occlusion = mix(1.0, texture(occlusionMap, uvOf(3)).r, part.factors.w);
#endif
#ifdef EMISSIVE_MAP
    emissive *= texture(emissiveMap, uvOf(4)).rgb;
#endif
    metalRough = clamp(metalRough, 0.0, 1.0);
    vec3 n = surfaceNormal(view);
    return toneMapped(radiance(base, metalRough.x, metalRough.y, occlusion, bumped(n), view, keyVisibility(position, n)) + emissive);
#endif
}

// What has sunk below the floor is seen through it.
vec3 veiled(vec3 shown) {
    float depth = (frame.plane.w - position.y) / frame.worldOrigin.w;
    float above = step(frame.plane.w * frame.eye.w, frame.eye.y) * frame.plane.y * frame.gridPhase.w;
    return mix(shown, floorColor * 0.85, 0.5 * above * clamp(400.0 * depth - 0.4, 0.0, 1.0));
}

vec3 heatColor(float value) {
    vec3 ramp = frame.heat[0].rgb;
    for (int i = 1; i < 5; i++) {
        ramp = mix(ramp, frame.heat[i].rgb, clamp(4.0 * value - float(i - 1), 0.0, 1.0));
    }
    return ramp;
}

vec3 terrain(vec3 n) {
    vec3 facing = abs(n), at = position + frame.gridPhase.xyz, size = fwidth(position);
    // The grid is cast down on all but walls, which take it from the side.
    bool wall = facing.y < 0.5, alongX = wall && facing.x > facing.z;
    float lines = gridPattern(vec2(alongX ? at.z : at.x, wall ? at.y : at.z), vec2(alongX ? size.z : size.x, wall ? size.y : size.z));
    float sunny = dot(n, frame.key.xyz);
    // Most of the light is from above, so that a riser is darker than a tread from any side.
    float lit = 0.54 + 0.34 * n.y * abs(n.y) + 0.22 * max(sunny, 0.0) + 0.06 * dot(n, frame.fill.xyz);
    vec3 ground = mix(floorColor, gridColor, 1.5 * lines) * lit;
    ground = mix(ground, shadowColor.rgb, groundShadow(position) * clamp(5.0 * sunny, 0.0, 1.0));
    return mix(backdrop(), ground, floorPresence(0.45 * position.xz)) + dither();
}

void main() {
    vec3 view = towardEye(position);
    vec4 base = baseColor();
#if defined(SHADED)
    pixel = vec4(veiled(mix(encoded(material(base.rgb, view)), tint.rgb, tint.a)), base.a);
#elif defined(WEIGHTS) || defined(DISTANCE)
    vec3 n = surfaceNormal(view);
    pixel = vec4(heatColor(heat) * (0.5 + 0.38 * max(dot(n, view), 0.0) + 0.16 * dot(n, frame.key.xyz)), 1.0);
#elif defined(GHOST)
    vec3 n = surfaceNormal(view);
    float edge = 1.0 - abs(dot(n, view));
    pixel = vec4(tint.rgb * (0.88 + 0.2 * dot(n, frame.key.xyz)), base.a * tint.a * (0.55 + 0.9 * edge * edge));
#elif defined(WIRE)
    pixel = vec4(0.04, 0.05, 0.07, 0.45);
#elif defined(TERRAIN)
    pixel = vec4(terrain(surfaceNormal(view)), 1.0);
#else
    pixel = vec4(0.0);
#endif

#if defined(MASK) || defined(BLEND) && defined(SHADOW)
    if (base.a < 0.5) discard;
#elif defined(DEPTH)
    if (base.a < 0.98) discard;
#endif
}
