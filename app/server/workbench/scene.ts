import type { Fields } from '../../../engine/protocol/fields.ts'
import { resolveOptions } from '../../../engine/host/load/user-options.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { isSensitive, withoutSensitive } from '../../../engine/protocol/sensitive-options.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { describeStep } from '../../../engine/steps/kinds.ts'
import type { Scene, Trouble } from '../../wire/messages.ts'
import { troubleOf } from '../trouble.ts'
import { type Applied, ownTheme } from './apply-setup.ts'

export const userConfigOf = ({ manifest }: LoadedMod): Record<string, Fields> => manifest.userConfig ?? {}

/** What the page is told of the open story. No sensitive option's value is in it. */
export function sceneOf(mod: LoadedMod, given: LoadedStory, { story, theme, hasTurns }: Applied): Scene {
  const declared = userConfigOf(mod)
  const { world: _world, steps = [], options = {}, ...fields } = story
  const secrets = Object.keys(declared).filter(name => isSensitive(declared, name))
  const masked = secrets.map(name => {
    const { default: fallback, ...field } = declared[name] ?? {}
    return [name, { ...field, isSet: (options[name] ?? fallback ?? '') !== '' }]
  })
  return {
    mod: mod.name,
    root: mod.root,
    story: { ...fields, options: withoutSensitive(declared, options) },
    steps: steps.map(describeStep),
    theme,
    ownTheme: ownTheme(given),
    userConfig: { ...declared, ...Object.fromEntries(masked) },
    hasTurns,
  }
}

/** Why the mod cannot start with these options, if it cannot. No save is needed to mend that. */
export function optionTrouble({ name, manifest }: LoadedMod, { options }: LoadedStory): Trouble | undefined {
  try {
    resolveOptions(manifest, options)
    return undefined
  } catch (error) {
    return { message: `${name} does not start: ${troubleOf(error).message}.`, isOfOptions: true }
  }
}
