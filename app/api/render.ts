import { cameraFor } from '../render/camera-for.ts'
import type { Rendered, RenderOptions } from '../render/render-contract.ts'
import { renderStory } from '../render/render-story.ts'

/** Plays one story, and draws it. Throws a `Problem` when the story cannot be played. */
export async function render(options: RenderOptions): Promise<Rendered> {
  const camera = cameraFor(options)
  const { mistake, ...rendered } = await renderStory(options, camera).finally(camera.close)
  if (mistake) throw mistake
  return rendered
}
