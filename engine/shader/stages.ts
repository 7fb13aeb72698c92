import { neededBy, type Term, type Texture } from './graph.ts'
import type { Pass } from './passes.ts'

/** A pass with the steps that its results need: for each vertex, and for each pixel. */
export type Staged = Pass & { vertexSteps: Term[]; pixelSteps: Term[]; textures: Set<Texture> }

export function staged(pass: Pass): Staged {
  const vertexSteps = neededBy(Object.values(pass.vertex ?? {}))
  const pixelSteps = neededBy(pass.color ? [pass.color] : [])
  const textures = new Set([...vertexSteps, ...pixelSteps].flatMap(({ texture }) => texture ?? []))
  return { ...pass, vertexSteps, pixelSteps, textures }
}

export const stepsOf = ({ vertexSteps, pixelSteps }: Staged): Term[] => [...vertexSteps, ...pixelSteps]

export const bufferOf = (passes: Staged[], texture: Texture | undefined) =>
  passes.find((pass): pass is Staged & { kind: 'buffer' } => pass.kind === 'buffer' && pass.texture === texture)
