/** A texture that lasts between frames. With neither `scale` nor `size` it is as sharp as the picture. */
export type BufferOptions = {
  scale?: number
  size?: [number, number]
  float?: 16 | 32
  filter: 'linear' | 'nearest' | 'mipmap'
  wrap: 'clamp' | 'repeat'
  repeat: number
  once: boolean
}

export type ShapesOptions = {
  count: number
  instances: number
  cover: number
  draw: 'triangles' | 'strip' | 'points' | 'lines'
  blend: 'over' | 'add'
  clear: boolean
}

/** The two halves of a WebGL2 program, in GLSL. */
export type Glsl = { vertex: string; fragment: string }

/** `into` is the place of a buffer among the passes. Without it, shapes are drawn on the picture. */
export type ShaderPass =
  | { kind: 'picture'; glsl: Glsl }
  | ({ kind: 'buffer'; glsl?: Glsl } & BufferOptions)
  | ({ kind: 'shapes'; glsl: Glsl; into?: number } & ShapesOptions)

/** A compiled shader file. Its GLSL holds numbers and the compiler's own names, and none of the mod's text. */
export type ShaderProgram = {
  /** Changes when anything else here does. */
  digest: string
  fps: 30 | 60
  /** The picture's pixels a point that a fast GPU is estimated to hold. */
  sharpness: number
  passes: ShaderPass[]
  /** Four 32-bit words for each row. */
  tables: number[][]
  values: { name: string; low: number; high: number }[]
  /** How many earlier frames are played to draw one afresh. It is 0 when no frame depends on another. */
  history: number
}

export const MAX_POINTERS = 4
export const MAX_VALUES = 8

/** What reaches a shader from outside. `time` is in milliseconds since it began, and `y` points up. */
export type ShaderInput = { time: number } & (
  | { type: 'values'; values: Record<string, number> }
  | { type: 'down' | 'move' | 'up'; x: number; y: number; isOverApp?: boolean }
  | { type: 'leave' }
)

/** How far a site's Shader has played, on the story's clock. With `stillBecause`, its Svg shows alone. */
export type Playback = { time: number; inputs: ShaderInput[]; stillBecause?: 'motion' | 'refused' }
