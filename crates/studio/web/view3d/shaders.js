// GLSL. Colours are multiplied as they are stored, without gamma, as the consoles do it.
// Positions have the eye subtracted before they are projected, which keeps far-flung courses steady.

/** The layout of the table of nodes, in RGBA texels; see `node-table.js`. */
export const NODE_TEXELS = 11;
export const NODES_PER_ROW = 128;

export const SURFACE = {
  vertex: `
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec4 color;
    layout(location = 3) in vec2 uv;
    layout(location = 4) in vec2 lightmapUv;
    layout(location = 5) in float node;
    uniform highp sampler2D nodes;
    uniform mat4 camera;
    uniform vec3 eye;
    uniform vec4 paint;
    uniform vec2 scroll;
    uniform float lit;
    out vec3 vPlace;
    out vec3 vNormal;
    out vec4 vColor;
    out vec4 vUvs;
    out vec4 vTint;
    out float vNeedsLight;

    vec4 field(int texel) {
      int index = int(node);
      return texelFetch(nodes, ivec2(index % ${NODES_PER_ROW} * ${NODE_TEXELS} + texel, index / ${NODES_PER_ROW}), 0);
    }

    void main() {
      vec4 x = field(0), y = field(1), z = field(2), ambient = field(4);
      mat3 rows = mat3(x.xyz, y.xyz, z.xyz);
      vPlace = position * rows + (vec3(x.w, y.w, z.w) - eye);
      gl_Position = camera * vec4(vPlace, 1.0);

      mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
      vec3 facing = normal * cofactors * sign(determinant(rows));
      vNormal = dot(facing, facing) > 0.0 ? normalize(facing) : vec3(0.0);
      vColor = color * paint;
      vUvs = vec4(uv + scroll, lightmapUv);
      vTint = field(3);
      vNeedsLight = lit * (1.0 - ambient.w);
      if (lit * ambient.w > 0.0) {
        vec3 light = ambient.rgb;
        for (int at = 5; at < ${NODE_TEXELS}; at += 2) light += field(at + 1).rgb * max(0.0, dot(vNormal, field(at).xyz));
        vColor.rgb *= light;
      }
    }`,
  fragment: `
    in vec3 vPlace;
    in vec3 vNormal;
    in vec4 vColor;
    in vec4 vUvs;
    in vec4 vTint;
    in float vNeedsLight;
    uniform sampler2D picture;
    uniform sampler2D lightmap;
    uniform vec2 hasMaps;
    uniform vec2 alphaRange;
    uniform vec3 sun;
    out vec4 result;

    void main() {
      vec3 face = cross(dFdx(vPlace), dFdy(vPlace));
      result = vColor;
      if (hasMaps.x > 0.0) result *= texture(picture, vUvs.xy);
      if (result.a < alphaRange.x || result.a >= alphaRange.y) discard;
      result.rgb = mix(result.rgb, vTint.rgb, vTint.a);
      if (hasMaps.y > 0.0) result.rgb *= texture(lightmap, vUvs.zw).rgb;
      if (vNeedsLight > 0.0) {
        vec3 normal = normalize(dot(vNormal, vNormal) > 0.01 ? (gl_FrontFacing ? vNormal : -vNormal) : face);
        result.rgb *= 0.6 + 0.3 * dot(normal, sun);
      }
    }`,
};

/** Guides lie on the ground, so they are drawn a little nearer than they are. */
const GUIDE = `
  uniform mat4 camera;
  uniform vec3 eye;
  uniform vec2 viewport;
  uniform float strength;
  vec4 project(vec3 point) { return camera * vec4((point - eye) * 0.99, 1.0); }
  vec2 corner() {
    int index = 3 - abs(gl_VertexID % 6 - 3);
    return vec2(index & 1, index >> 1) * 2.0 - 1.0;
  }`;

/** WebGL's own lines are one pixel wide, so each is a strip that faces the screen. */
export const LINE = {
  vertex: `${GUIDE}
    layout(location = 0) in vec3 start;
    layout(location = 1) in vec3 end;
    layout(location = 2) in vec4 color;
    layout(location = 3) in float width;
    out vec4 vColor;

    vec4 inFront(vec4 point, vec4 other) {
      float a = point.z + point.w, b = other.z + other.w;
      return a < 0.0 && b > 0.0 ? mix(point, other, a / (a - b)) : point;
    }

    void main() {
      vec4 a = inFront(project(start), project(end)), b = inFront(project(end), project(start));
      vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewport + 1e-6);
      gl_Position = corner().x < 0.0 ? a : b;
      gl_Position.xy += vec2(-along.y, along.x) * corner().y * width / viewport * gl_Position.w;
      vColor = vec4(color.rgb, color.a * strength);
    }`,
  fragment: `
    in vec4 vColor;
    out vec4 result;
    void main() { result = vColor; }`,
};

/** A dot, an icon or a pin: 1 is a diamond, 2 a disc in a white ring. It shrinks with distance, but only so far. */
export const SPRITE = {
  vertex: `${GUIDE}
    layout(location = 0) in vec3 centre;
    layout(location = 1) in vec4 color;
    layout(location = 2) in vec2 sizes;
    layout(location = 3) in float pin;
    uniform float fullSizeDepth;
    out vec4 vColor;
    out vec2 vCorner;
    flat out float vPin;

    void main() {
      gl_Position = project(centre);
      float size = clamp(sizes.y * fullSizeDepth / gl_Position.w, sizes.x, sizes.y);
      vCorner = corner();
      gl_Position.xy += vCorner * size / viewport * gl_Position.w;
      vColor = vec4(color.rgb, color.a * (pin > 0.0 ? max(strength, 0.7) : strength));
      vPin = pin;
    }`,
  fragment: `
    in vec4 vColor;
    in vec2 vCorner;
    flat in float vPin;
    uniform sampler2D picture;
    uniform float hasPicture;
    out vec4 result;

    void main() {
      float radius = vPin == 1.0 ? abs(vCorner.x) + abs(vCorner.y) : length(vCorner);
      float soft = fwidth(radius);
      vec3 inside = vColor.rgb, rim = vColor.rgb * 0.3;
      if (vPin > 0.0) rim = vec3(0.05);
      if (vPin == 2.0) inside = mix(inside, vec3(1.0), smoothstep(0.5 - soft, 0.5, radius));
      if (hasPicture > 0.0) {
        vec4 icon = texture(picture, vCorner * vec2(0.56, -0.56) + 0.5);
        inside = mix(vec3(0.1), icon.rgb, icon.a);
        rim = vColor.rgb;
      }
      float edge = hasPicture > 0.0 ? 0.86 : vPin > 0.0 ? 0.8 : 0.72;
      result.rgb = mix(inside, rim, smoothstep(edge - soft, edge, radius));
      result.a = vColor.a * (1.0 - smoothstep(1.0 - soft, 1.0, radius));
    }`,
};
