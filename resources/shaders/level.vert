// Compiled with one of PLAIN, FACADE and SHADOW defined. Colours are blue, green, red and alpha.
layout(location = 0) in vec3 offset;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 facade;

uniform mat4 toClip;
uniform vec3 sun;

out vec4 tint;
out float range;
#ifdef FACADE
out vec2 bay;
#endif

void main() {
    vec3 position = offset;
    tint = colour;
#ifdef SHADOW
    // A wall falls flat along the light, to just above the pavements.
    position = vec3(offset.xy - sun.xy * (0.8 * max(offset.z, 0.0) / sun.z), 0.16);
    tint = vec4(0.09, 0.04, 0.02, 0.34);
#endif
#ifdef FACADE
    bay = facade;
#endif
    gl_Position = toClip * vec4(position, 1.0);
    range = gl_Position.w;
}
