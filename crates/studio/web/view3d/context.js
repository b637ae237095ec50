// Getting a WebGL context that suits the computer.

/** Renderers that run on the processor: Chromium's, Mesa's and Windows's. */
const SOFTWARE = /swiftshader|llvmpipe|basic render/i;

/** @param {HTMLCanvasElement} canvas @param {boolean} isForLargeLevel */
export function openContext(canvas, isForLargeLevel) {
  // Smooth edges double the time of a frame in software, which only a small level can afford.
  const antialias = !(isForLargeLevel && drawsInSoftware());
  const gl = canvas.getContext("webgl2", { alpha: false, antialias });
  if (gl) return gl;
  throw new Error(
    "The 3D view needs WebGL 2. Turn on hardware acceleration in the browser's settings.",
  );
}

/** A page may have only so many contexts, and collecting them can take long. @param {WebGL2RenderingContext} gl */
export const closeContext = (gl) => gl.getExtension("WEBGL_lose_context")?.loseContext();

/** A context's options are fixed once it is made, so another has to be asked. */
function drawsInSoftware() {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", { antialias: false, depth: false });
  if (!gl) return false;
  const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  const isSoftware = SOFTWARE.test(gl.getParameter(name ?? gl.RENDERER));
  closeContext(gl);
  return isSoftware;
}
