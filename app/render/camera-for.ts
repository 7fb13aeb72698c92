import { type Camera, openCamera } from '../headless/browser/camera.ts'
import type { RenderOptions } from './render-contract.ts'

/**
 * A browser takes longer to start than all the rest, so it is started at once if the drawing will need it. `all` may
 * turn out to be the terminal alone, and then a failure to start goes unheard.
 */
export function cameraFor({ surface, format, explain }: Pick<RenderOptions, 'surface' | 'format' | 'explain'>): Camera {
  const camera = openCamera()
  const isGraphical = [surface ?? []].flat().some(each => each !== 'terminal')
  if (isGraphical && (explain || format === 'png' || format === 'svg' || format === 'gif')) camera.warm()
  return camera
}
