import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import { visitElements } from '../../engine/protocol/node-path.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { clientRefusal } from '../../renderers/dom/limits.ts'

/** Why what a story drew may neither pass nor be saved. */
export type Objection = Pick<Fault, 'message' | 'place' | 'trail' | 'fix'>

/** Clients that the engine accepts and that the app itself then refuses. */
export function refusedClients({ surface, sites }: Frame): Objection[] {
  const refused: Objection[] = []
  for (const { tree, sources } of sites) {
    if (!tree || surface === 'terminal') continue
    visitElements(tree, (node, path) => {
      const message = node.type === 'Client' && clientRefusal(node, surface)
      if (message)
        refused.push({
          message,
          place: sources[path],
          fix: 'This rests on reports of the app. A story can `expect` it.',
        })
    })
  }
  return refused
}

/** The story's `expect`, if it holds on this surface. */
export const expectsOn = ({ expect }: LoadedStory, surface: Surface): LoadedStory['expect'] =>
  (expect?.surfaces ?? [surface]).includes(surface) ? expect : undefined

export function unexpectedFault(story: LoadedStory, surface: Surface, faults: Objection[]): Objection | undefined {
  const expected = expectsOn(story, surface)?.fault
  return faults.find(({ message }) => expected === undefined || !message.includes(expected))
}

export function absentFault(story: LoadedStory, surface: Surface, faults: Objection[]): Objection | undefined {
  const expected = expectsOn(story, surface)?.fault
  if (expected === undefined || faults.length > 0) return undefined
  return {
    message: `the story expects the fault "${expected}", and there was none`,
    place: story.file === undefined ? undefined : { file: story.file },
    fix: 'Remove `expect`, or name the surfaces that have the fault in `expect.surfaces`.',
  }
}
