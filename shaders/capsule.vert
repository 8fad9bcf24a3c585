// A capsule from a record of start and radius, axis and length, side and taper, and colour.
#include "frame.glsl"

out vec3 position;
out vec3 normal;
out vec3 local; // in radii; y runs along the axis
flat out float span;
flat out vec4 color;

const int segments = 24;
const int capRings = 6;
const float pi = 3.14159265;

void main() {
    int record = batch.x + 4 * gl_InstanceID;
    vec4 start = texelFetch(stream, record), axis = texelFetch(stream, record + 1);
    vec3 side = texelFetch(stream, record + 2).xyz;
    float taper = texelFetch(stream, record + 2).w;

    int quad = gl_VertexID / 6, vertex = gl_VertexID % 6;
    int ring = quad / segments + ((0x32 >> vertex) & 1), segment = quad % segments + ((0x2C >> vertex) & 1);
    bool far = ring > capRings;
    // The caps end at the latitude where a cone touches them both.
    float rim = asin(clamp(-taper / max(axis.w, 1e-20), -1.0, 1.0));
    float toPole = float(ring - capRings - int(far)) / float(capRings);
    float latitude = mix(rim, (far ? 0.5 : -0.5) * pi, abs(toPole));
    float longitude = 2.0 * pi * float(segment % segments) / float(segments);
    local = vec3(cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude));
    normal = side * local.x + axis.xyz * local.y + cross(side, axis.xyz) * local.z;
    position = start.xyz + normal * (start.w + (far ? taper : 0.0)) + axis.xyz * (far ? axis.w : 0.0);
    span = axis.w / max(start.w, 1e-20);
    local.y += (far ? span : 0.0) - sin(rim);
    color = texelFetch(stream, record + 3);
    gl_Position = frame.viewProjection * vec4(position, 1.0);
}
