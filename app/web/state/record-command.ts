import type { MissingFixture } from '../../../engine/protocol/log.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { abridged, recordCommand } from '../../wire/recorded.ts'
import { isOwn } from '../frame/own-sites.ts'
import type { State } from './store.ts'

/** It plays what the person has done too, but for where the pointer went. */
export function commandThatRecords({ scene, index, timeline }: State, calls: MissingFixture[]): string | undefined {
  if (!scene || calls.length === 0) return undefined
  const steps = timeline.actions.flatMap(action => (/^(hover|the pointer)/.test(action.words) ? [] : action.steps))
  return recordCommand(calls, scene.root, scene.story, index?.cwd, steps)
}

/** What a frame is waiting for. Many a mod looks for a file that it can do without, so one counts only when nothing is drawn. */
export function wantedData(state: State, surface: Surface): string | undefined {
  const isBlank = !state.frames[surface]?.sites.some(isOwn)
  const calls = state.alarms.flatMap(line =>
    line.type === 'missing-fixture' && line.surface === surface && line.recordWith && (isBlank || !line.world.files)
      ? line
      : [],
  )
  const [first] = calls
  const command = commandThatRecords(state, calls)
  return (
    first &&
    command &&
    `$.${first.event} has no answer for “${abridged(first.summary, 60)}”. See Problems, or record it: ${command}`
  )
}
