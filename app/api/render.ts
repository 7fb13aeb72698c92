import type { RenderOptions } from '../render/render-options.ts'
import { type Rendered, renderStory } from '../render/render-story.ts'

export type { Rendered, RenderOptions }

/** Plays one story, and draws it. Throws a `Problem` when the story cannot be played. */
export async function render(options: RenderOptions): Promise<Rendered> {
  const { mistake, ...rendered } = await renderStory(options)
  if (mistake) throw mistake
  return rendered
}
