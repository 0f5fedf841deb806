in vec4 tint;
in float range;
#ifdef FACADE
in vec2 bay;
#endif

uniform vec3 fogColour;
uniform float fogEnd;

out vec4 pixel;

void main() {
    vec3 colour = tint.rgb;
#ifdef FACADE
    // One window in each bay and storey; they melt into the wall before they can flicker.
    vec2 blur = fwidth(bay) + 1e-4;
    vec2 inside = clamp((vec2(0.27, 0.22) - abs(fract(bay) - vec2(0.5, 0.52))) / blur + 0.5, 0.0, 1.0);
    float glass = mix(inside.x * inside.y, 0.24, clamp(max(blur.x, blur.y) * 3.0 - 0.5, 0.0, 1.0));
    colour *= mix(vec3(1.0), vec3(0.68, 0.6, 0.54), glass);
#endif
    pixel = vec4(mix(colour, fogColour.bgr, smoothstep(0.15 * fogEnd, fogEnd, range)), tint.a);
}
